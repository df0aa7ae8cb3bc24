"""The top level's move, with a reason that is true of the position."""

from dataclasses import dataclass
from enum import StrEnum

from game.bots.choose import TOP_LEVEL, choose_move
from game.bots.knowledge import cards_won, declined_ranks, unseen, wins_chica
from game.rules import RANKS, Move, Play, SeatView, rank_of
from game.rules.scoring import legal_plays


class Why(StrEnum):
    """Each comment says all that the reason claims, and what `Hint.count` then holds."""

    WINS_CHICA = "wins_chica"  # It wins the chica on the spot.
    CAIDA_Y_LIMPIA = "caida_y_limpia"  # Both at once; count is the points paid.
    CAIDA = "caida"  # count is the points paid.
    LIMPIA = "limpia"  # One that pays; count is the points paid.
    ONLY_MOVE = "only_move"  # There is no other, suits aside.
    MOST_CARDS = "most_cards"  # No move puts more in the pile; count includes the card played.
    RANK_GONE = "rank_gone"  # The other three have been played, so nobody can fall on it.
    HOLDS_THE_REST = "holds_the_rest"  # Those not played are yours (count), so nobody can either.
    RIVAL_DECLINED = "rival_declined"  # The next player let a caída on this rank pass this deal.
    HOLDS_PAIR = "holds_pair"  # You hold count of this rank, so a caída is less likely.
    LEAVES_NO_LIMPIA = "leaves_no_limpia"  # No unseen card clears what it leaves; not so for all.
    LOWEST_RISK = "lowest_risk"  # No card that you could lay has fewer unseen (count); some more.
    SAFE_CAPTURE = "safe_capture"  # It puts count in the pile, and no caída follows a capture.
    KEEPS_CAPTURE = "keeps_capture"  # It lays a card, and keeps one that can then capture.
    BEST_CHANCE = "best_chance"  # No simple reason: it is what the top level would play.


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    why: Why
    count: int = 0

    @property
    def rank(self) -> str:
        """The rank that the reason speaks of, which is that of the card to play."""
        return self.move.card[0]


def hint(view: SeatView) -> Hint:
    return explain(view, choose_move(view, TOP_LEVEL))


def explain(view: SeatView, move: Move) -> Hint:
    """The most telling reason that holds for a legal move."""
    plays = view.legal_plays()
    play = next(play for play in plays if play.move == move)
    same_rank = [other for other in plays if other.move.card[0] == move.card[0]]
    reasons = [
        (Why.WINS_CHICA, wins_chica(view, play), 0),
        (Why.CAIDA_Y_LIMPIA, play.caida and play.limpia, play.points),
        (Why.CAIDA, play.caida, play.points),
        (Why.LIMPIA, play.points > 0, play.points),
        (Why.ONLY_MOVE, all(o in same_rank and o.takes == play.takes for o in plays), 0),
        *(_for_capturing(view, play) if play.takes else _for_laying(view, play)),
    ]
    return next(
        (Hint(move, why, count) for why, holds, count in reasons if holds),
        Hint(move, Why.BEST_CHANCE),
    )


def _for_capturing(view: SeatView, play: Play) -> list[tuple[Why, bool, int]]:
    cards = cards_won(play)
    return [
        (Why.MOST_CARDS, cards == max(map(cards_won, view.legal_plays())), cards),
        (Why.LEAVES_NO_LIMPIA, _avoids_limpia(view, play), 0),
        (Why.SAFE_CAPTURE, True, cards),
    ]


def _for_laying(view: SeatView, play: Play) -> list[tuple[Why, bool, int]]:
    rank, counts = rank_of(play.move.card), unseen(view)
    held = sum(rank_of(card) == rank for card in view.hand)
    risks = [counts[rank_of(other.move.card)] for other in view.legal_plays() if not other.takes]
    kept = [card for card in view.hand if card != play.move.card]
    next_turn = legal_plays(kept, play.mesa_after(view.mesa), None, 0, view.rules)
    return [
        (Why.RANK_GONE, counts[rank] == 0 and held == 1, 3),
        (Why.HOLDS_THE_REST, counts[rank] == 0, held),
        (Why.RIVAL_DECLINED, rank in declined_ranks(view), 0),
        (Why.HOLDS_PAIR, held > 1, held),
        (Why.LOWEST_RISK, counts[rank] == min(risks) < max(risks), counts[rank]),
        (Why.LEAVES_NO_LIMPIA, _avoids_limpia(view, play), 0),
        (Why.KEEPS_CAPTURE, any(later.takes for later in next_turn), 0),
    ]


def _avoids_limpia(view: SeatView, play: Play) -> bool:
    outside = [rank + "o" for rank, count in zip(RANKS, unseen(view), strict=True) if count]

    def allows_one(option: Play) -> bool:
        mesa = option.mesa_after(view.mesa)
        answers = legal_plays(outside, mesa, None, view.scores[1 - view.side], view.rules)
        return any(answer.points for answer in answers)

    return not allows_one(play) and any(map(allows_one, view.legal_plays()))
