"""Hints: the recommended move, with a reason that is true of the position."""

from dataclasses import dataclass
from enum import StrEnum

from game.bots.choose import TOP_LEVEL, choose_move
from game.rules import Card, Claim, Move, Play, SeatView, rank_of
from game.rules.dealing import deals_in_a_hand
from game.rules.scoring import RONDA_STOPS_AT, legal_plays, of_a_kind

from .deductions import (
    cards_won,
    complete_plays,
    count_unseen,
    declined_ranks,
    get_declined_caida,
    is_forced,
    unseen_replies,
    wins_chica,
)


class HintReason(StrEnum):
    """Each comment states what must be true, and the meaning of `Hint.count`."""

    WINS_CHICA = "wins_chica"  # It wins the chica on the spot.
    CAIDA_Y_LIMPIA = "caida_y_limpia"  # Both at once; count is the points paid.
    CAIDA = "caida"  # count is the points paid.
    LIMPIA = "limpia"  # One that pays; count is the points paid.
    ONLY_MOVE = "only_move"  # There is no other, suits aside.
    CLAIM = "claim"  # The last play missed them; count is the cards claimed.
    # The next five explain a move that declines a caída and scores nothing.
    CAIDA_OPENS_LIMPIA = "caida_opens_limpia"  # An unseen card clears what only the caída leaves.
    MORE_THAN_CAIDA = "more_than_caida"  # It puts count more cards in the pile.
    CAIDA_CARD_WAITS = "caida_card_waits"  # It captures and leaves that card, which nobody matches.
    CAIDA_OPENS_MORE = "caida_opens_more"  # An unseen card takes more after it than after this.
    CAIDA_PLAYS_WORSE = "caida_plays_worse"  # No simple reason: the search rates this higher.
    MOST_CARDS = "most_cards"  # No move puts more in the pile; count includes the card played.
    RANK_GONE = "rank_gone"  # The other three have been played, so nobody can fall on it.
    HOLDS_THE_REST = "holds_the_rest"  # Those not played are yours (count), so nobody can either.
    RIVAL_DECLINED = "rival_declined"  # The next player let a caída on this rank pass this deal.
    KEEPS_RONDA = "keeps_ronda"  # It is not of your ronda, on which a caída could still pay more.
    HOLDS_PAIR = "holds_pair"  # You hold count of this rank, so a caída is less likely.
    LEAVES_NO_LIMPIA = "leaves_no_limpia"  # No unseen card clears what it leaves; not so for all.
    LOWEST_RISK = "lowest_risk"  # No card that you could lay has fewer unseen (count); some more.
    SAFE_CAPTURE = "safe_capture"  # It puts count in the pile, and no caída follows a capture.
    KEEPS_CAPTURE = "keeps_capture"  # It lays a card, and keeps one that can then capture.
    BEST_CHANCE = "best_chance"  # No simple reason: the search rates it highest.


@dataclass(frozen=True, slots=True)
class Hint:
    """`run` (the cards to pick up) and `leaves_claim` are only set when playing by eye."""

    move: Move | Claim
    why: HintReason
    count: int = 0
    run: tuple[Card, ...] = ()
    leaves_claim: bool = False

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards that the player must select."""
        if isinstance(self.move, Claim):
            return self.move.cards
        return (self.move.card, *self.move.targets, *self.run)

    @property
    def rank(self) -> str:
        """The rank of the card to play, or of the lowest card to claim."""
        return self.cards[0][0]


def hint(view: SeatView) -> Hint:
    if view.seats > 2 or view.deal_number < deals_in_a_hand(2):
        return explain(view, choose_move(view, TOP_LEVEL))
    # This imports NumPy, which the web processes do not need.
    from game.bots.search import recommended_turn

    turn = recommended_turn(view)
    return explain(view, turn.claim or turn.move)


def explain(view: SeatView, move: Move | Claim) -> Hint:
    """Returns the most important true reason for a claim, or for a play that misses no cards."""
    caida = get_declined_caida(view, move)
    if isinstance(move, Claim):
        # The claim has the same run as the caída, plus an addition, so it always takes more cards.
        why = HintReason.MORE_THAN_CAIDA if caida else HintReason.CLAIM
        return Hint(move, why, len(move.cards) - (cards_won(caida) if caida else 0))
    play = next(play for play in view.legal_plays() if play.move == move)
    reasons = [
        (HintReason.WINS_CHICA, wins_chica(view, play), 0),
        (HintReason.CAIDA_Y_LIMPIA, play.caida and play.limpia, play.points),
        (HintReason.CAIDA, play.caida, play.points),
        (HintReason.LIMPIA, play.points > 0, play.points),
        (HintReason.ONLY_MOVE, is_forced(view), 0),
        *(_passing_reasons(view, play, caida) if caida else ()),
        *(_capturing_reasons(view, play) if play.takes else _laying_reasons(view, play)),
        (HintReason.BEST_CHANCE, True, 0),
    ]
    why, count = next((why, count) for why, holds, count in reasons if holds)
    return Hint(move, why, count, play.run if view.rules.by_eye else (), bool(view.claims))


def _passing_reasons(view: SeatView, play: Play, caida: Play) -> list[tuple[HintReason, bool, int]]:
    more = cards_won(play) - cards_won(caida)
    left, instead = (max(map(cards_won, unseen_replies(view, p)), default=0) for p in (play, caida))
    waits = bool(play.takes) and view.last not in play.takes
    return [
        (
            HintReason.CAIDA_OPENS_LIMPIA,
            _allows_limpia(view, caida) > _allows_limpia(view, play),
            0,
        ),
        (
            HintReason.CAIDA_CARD_WAITS,
            waits and not count_unseen(view)[rank_of(caida.move.card)],
            0,
        ),
        (HintReason.MORE_THAN_CAIDA, more > 0, more),
        (HintReason.CAIDA_OPENS_MORE, instead > left, 0),
        (HintReason.CAIDA_PLAYS_WORSE, True, 0),
    ]


def _capturing_reasons(view: SeatView, play: Play) -> list[tuple[HintReason, bool, int]]:
    cards = cards_won(play)
    most = max([*map(cards_won, view.legal_plays()), *(len(c.cards) for c in view.claims)])
    return [
        (HintReason.MOST_CARDS, cards == most, cards),
        (HintReason.LEAVES_NO_LIMPIA, _avoids_limpia(view, play), 0),
        (HintReason.SAFE_CAPTURE, True, cards),
    ]


def _laying_reasons(view: SeatView, play: Play) -> list[tuple[HintReason, bool, int]]:
    rank, counts = rank_of(play.move.card), count_unseen(view)
    held = sum(rank_of(card) == rank for card in view.hand)
    risks = [counts[rank_of(other.move.card)] for other in view.legal_plays() if not other.takes]
    kept = [card for card in view.hand if card != play.move.card]
    next_turn = legal_plays(kept, play.mesa_after(view.mesa), None, 0, view.rules)
    return [
        (HintReason.RANK_GONE, counts[rank] == 0 and held == 1, 3),
        (HintReason.HOLDS_THE_REST, counts[rank] == 0, held),
        (HintReason.RIVAL_DECLINED, rank in declined_ranks(view), 0),
        (HintReason.KEEPS_RONDA, any(c != play.move.card[0] for c in _ronda_at_risk(view)), 0),
        (HintReason.HOLDS_PAIR, held > 1, held),
        (HintReason.LOWEST_RISK, counts[rank] == min(risks) < max(risks), counts[rank]),
        (HintReason.LEAVES_NO_LIMPIA, _avoids_limpia(view, play), 0),
        (HintReason.KEEPS_CAPTURE, any(later.takes for later in next_turn), 0),
    ]


def _ronda_at_risk(view: SeatView) -> set[str]:
    """Returns the rank of the seat's ronda, if laying it could give the rival a caída en ronda."""
    pays = view.rules.caida_en_ronda and view.scores[1 - view.side] < RONDA_STOPS_AT
    if not (pays and view.seat in view.rondas):
        return set()
    ronda = of_a_kind([*view.hand, *view.played_this_deal], 3)
    lays = [play.move.card for play in complete_plays(view) if not play.takes]
    return {card[0] for card in lays if card in ronda and count_unseen(view)[rank_of(card)]}


def _allows_limpia(view: SeatView, play: Play) -> bool:
    return any(answer.points for answer in unseen_replies(view, play))


def _avoids_limpia(view: SeatView, play: Play) -> bool:
    others = (_allows_limpia(view, other) for other in complete_plays(view))
    return not _allows_limpia(view, play) and any(others)
