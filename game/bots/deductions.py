"""Facts that follow with certainty from a seat's view. This module does not use NumPy."""

from dataclasses import replace
from hashlib import sha256

from game.rules import DECK, HAND_SIZE, RANKS, Claim, Move, Play, SeatView, count_piles, rank_of
from game.rules.scoring import CAIDAS_TO_WIN, WINNING_SCORE, legal_plays


def hash_view(view: SeatView, purpose: str) -> int:
    """The bots' only source of randomness, so that the same view always gets the same move."""
    cards = [*sorted(view.hand), "/", *(move.card for move in view.plays)]
    text = f"{purpose} {view.scores[0]} {view.scores[1]} {' '.join(cards)}"
    return int.from_bytes(sha256(text.encode()).digest()[:8], "big")


def complete_plays(view: SeatView) -> list[Play]:
    """Returns the legal plays that miss no cards. Only by eye are there any others."""
    return [play for play in view.legal_plays() if not play.missed]


def after_claim(view: SeatView, claim: Claim | None) -> SeatView:
    """Returns the view that the seat will have after the claim."""
    if claim is None:
        return view
    own, other = view.piles[view.side] + len(claim.cards), view.piles[1 - view.side]
    return replace(
        view,
        mesa=tuple(card for card in view.mesa if card not in claim.cards),
        last=None,
        piles=(other, own) if view.side else (own, other),
        claimed=(*view.claimed, (len(view.plays), claim)),
    )


def is_forced(view: SeatView) -> bool:
    """Whether there is only one legal move, ignoring suits."""
    ways = {(play.move.card[0], play.takes) for play in view.legal_plays()}
    return len(ways) == 1 and not view.claims


def get_declined_caida(view: SeatView, move: Move | Claim) -> Play | None:
    """Returns the caída that was available, if this move scores nothing instead."""
    plays = complete_plays(view)
    if isinstance(move, Move) and not any(p.move == move and not p.points for p in plays):
        return None
    return next((play for play in plays if play.caida), None)


def count_unseen(view: SeatView, memory: int = len(DECK)) -> list[int]:
    """Counts the unseen cards of each rank, for a player who remembers the last `memory` plays."""
    recalled = view.plays[max(len(view.plays) - memory, 0) :]
    counts = [4] * 10
    for card in {*view.hand, *view.mesa, *(move.card for move in recalled)}:
        counts[rank_of(card)] -= 1
    return counts


def unseen_replies(view: SeatView, play: Play) -> tuple[Play, ...]:
    """Returns the plays that unseen cards could make after this play, ignoring caídas."""
    outside = [rank + "o" for rank, count in zip(RANKS, count_unseen(view), strict=True) if count]
    mesa = play.mesa_after(view.mesa)
    return legal_plays(outside, mesa, None, view.scores[1 - view.side], view.rules)


def deal_start(view: SeatView) -> int:
    """Returns the index in `view.plays` of this deal's first play."""
    return len(view.plays) - len(view.plays) % (HAND_SIZE * view.seats)


def closes_deal(view: SeatView) -> bool:
    return (len(view.plays) + 1) % (HAND_SIZE * view.seats) == 0


def declined_ranks(view: SeatView) -> set[int]:
    """Returns the ranks on which the next seat made no caída and no claim in this deal."""
    plays, claimed = view.plays, dict(view.claimed)
    return {
        rank_of(plays[turn - 1].card)
        for turn in range(len(plays) + 1 - view.seats, deal_start(view), -view.seats)
        if not plays[turn - 1].targets and plays[turn].card[0] != plays[turn - 1].card[0]
        if turn not in claimed
    }


def caida_streak(view: SeatView, *, rivals: bool = False) -> int:
    """Counts the caídas in a row in a side's latest turns."""
    streak = 0
    for turn in range(len(view.plays) - (1 if rivals else 2), 0, -2):
        opens_deal = turn % (HAND_SIZE * view.seats) == 0
        if opens_deal or view.plays[turn].targets != (view.plays[turn - 1].card,):
            break
        streak += 1
    return streak


def wins_chica(view: SeatView, play: Play) -> bool:
    """Whether the play wins the chica at once: by its points, four caídas or the count."""
    scores, piles = list(view.scores), list(view.piles)
    scores[view.side] += play.points
    if play.caida and view.rules.four_caidas_win and caida_streak(view) + 1 >= CAIDAS_TO_WIN:
        return True
    if len(view.plays) + 1 == len(DECK):
        piles[view.side] += cards_won(play)
        count = count_piles((piles[0], piles[1]), (scores[0], scores[1]), view.dealer, view.rules)
        scores[view.side] += count.points(view.side)
    return scores[view.side] >= WINNING_SCORE


def cards_won(play: Play) -> int:
    """The cards that go to the pile, the one played included."""
    return len(play.takes) + 1 if play.takes else 0
