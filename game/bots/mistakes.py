"""Finds why a move was worse than the best one, from only what its seat could see.

The search that grades a move gives no reason. This module compares the two moves in a few simple
ways, and reports the one in which they differ most. Nothing is stored, so old reviews get reasons.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from math import comb

from game.rules import DECK, HAND_SIZE, Card, Claim, Move, Play, SeatView, rank_of
from game.rules.scoring import CAIDA_POINTS, LIMPIA_POINTS, legal_plays

from .deductions import (
    cards_won,
    closes_deal,
    count_unseen,
    declined_ranks,
    unseen_replies,
    wins_chica,
)

# Rough values in points. They only choose among reasons that are all true.
_CARD_WORTH = 0.6
_CHICA_WORTH = 100
_LEAST_WORTH = 0.15
_MOST_LOSS_PER_GAIN = 4


class MistakeKind(StrEnum):
    """Each comment states what is true, and the meaning of the fields of `MistakeReason`."""

    # The better move wins the chica at once, and the move played does not.
    MISSED_WIN = "missed_win"
    # The better move is a caída, or a limpia, and scores more: `better` points against `played`.
    MISSED_CAIDA = "missed_caida"
    MISSED_LIMPIA = "missed_limpia"
    # By eye: the better move is a claim of `cards`, and the move played is not a claim.
    MISSED_CLAIM = "missed_claim"
    # By eye: the next seat may claim `cards` after the move played, and nothing after the other.
    LEFT_A_CLAIM = "left_a_claim"
    # The card laid is open to a caída by `played` unseen cards. The better move has a `Safety`.
    RISKED_CAIDA = "risked_caida"
    # `played` unseen cards, of the ranks `cards`, score a limpia after it, and `better`
    # after the better move.
    RISKED_LIMPIA = "risked_limpia"
    # It puts `played` cards in the pile, and the better move, which takes `cards`, puts `better`.
    TOOK_FEWER = "took_fewer"
    # An unseen card of the rank `cards` takes `played` mesa cards after it. After the better move,
    # none takes more than `better`, which is fewer.
    LEFT_A_CAPTURE = "left_a_capture"
    # It spends the seat's only card of a rank with `played` unseen, which a rival may yet lay. The
    # better move spends a card that is held twice, or of which none is unseen (`better`).
    SPENT_CAIDA_CARD = "spent_caida_card"
    # It matches a card of a rank with none unseen, for no points. The better move leaves it there.
    CAPTURED_TOO_SOON = "captured_too_soon"
    # The better move lays a card that the first of `cards` takes next, with the rest of `cards`, if
    # the mesa stays. After the move played, no card in the hand would take as many.
    MISSED_SETUP = "missed_setup"
    # No simple reason, but the only rival holds every unseen card: `cards`.
    LAST_DEAL = "last_deal"
    NO_SIMPLE_REASON = "no_simple_reason"


class Safety(StrEnum):
    """Why the better move is safer from a caída."""

    CAPTURES = "captures"
    NONE_UNSEEN = "none_unseen"
    # The next seat made no caída on that rank earlier in this deal.
    DECLINED = "declined"
    # `MistakeReason.better` are unseen.
    FEWER_UNSEEN = "fewer_unseen"


@dataclass(frozen=True, slots=True)
class MistakeReason:
    kind: MistakeKind
    played: int = 0
    better: int = 0
    cards: tuple[Card, ...] = ()
    safety: Safety | None = None
    # The next seat holds every unseen card, so the caída was more than a risk.
    is_certain: bool = False


# A reason, and how many points the better move gains by it. A loss is negative.
_Difference = tuple[float, MistakeReason | None]


def explain_mistake(view: SeatView, move: Move | Claim, best: Move | Claim) -> MistakeReason:
    """`view` is the mover's view before `move`, and `best` is the move that the review prefers."""
    differences = list(_compare_moves(view, move, best))
    losses = sum(-worth for worth, _ in differences if worth < 0)
    gains = [(worth, why) for worth, why in differences if why and worth >= _LEAST_WORTH]
    worth, reason = max(gains, key=lambda gain: gain[0], default=(0, None))
    # A small gain does not explain a move that gives up much more in other ways.
    if reason and worth * _MOST_LOSS_PER_GAIN >= losses:
        return reason
    seen = {*view.hand, *(each.card for each in view.plays)}
    unseen = tuple(card for card in DECK if card not in seen)
    if view.seats == 2 and 0 < len(unseen) == view.cards_held(1 - view.seat):
        return MistakeReason(MistakeKind.LAST_DEAL, cards=unseen)
    return MistakeReason(MistakeKind.NO_SIMPLE_REASON)


def _compare_moves(view: SeatView, move: Move | Claim, best: Move | Claim) -> Iterator[_Difference]:
    plays = {play.move: play for play in view.legal_plays()}
    if isinstance(best, Claim) and isinstance(move, Claim):
        yield _compare_piles(len(move.cards), len(best.cards), best.cards)
    elif isinstance(best, Claim):
        yield _CARD_WORTH, MistakeReason(MistakeKind.MISSED_CLAIM, cards=best.cards)
    elif isinstance(move, Claim):
        # The seat still plays after a claim, so only a play that the claim spoiled is a reason.
        if not set(move.cards).isdisjoint(plays[best].takes):
            yield from _compare_points(view, None, plays[best])
    elif not wins_chica(view, plays[move]):
        played, better = plays[move], plays[best]
        yield from _compare_points(view, played, better)
        yield _compare_piles(cards_won(played), cards_won(better), better.takes)
        if not closes_deal(view):
            yield _compare_caida_risk(view, played, better)
        if len(view.plays) + 1 < len(DECK):
            yield from _compare_claims(played, better)
            yield from _compare_replies(view, played, better)
        yield from _compare_cards_kept(view, played, better)


def _compare_points(view: SeatView, played: Play | None, better: Play) -> Iterator[_Difference]:
    if wins_chica(view, better) and not (played and wins_chica(view, played)):
        yield _CHICA_WORTH, MistakeReason(MistakeKind.MISSED_WIN)
    points = played.points if played else 0
    is_caida = better.caida and not (played and played.caida)
    kind = MistakeKind.MISSED_CAIDA if is_caida else MistakeKind.MISSED_LIMPIA
    # Points are certain, and the first thing that a player looks for, so a gain counts double.
    gain = better.points - points
    yield max(gain, 2 * gain), MistakeReason(kind, points, better.points)


def _compare_piles(played: int, better: int, taken: tuple[Card, ...]) -> _Difference:
    reason = MistakeReason(MistakeKind.TOOK_FEWER, played, better, taken)
    return (better - played) * _CARD_WORTH, reason


def _compare_claims(played: Play, better: Play) -> Iterator[_Difference]:
    if played.missed and not better.missed:
        cards = played.most_missed
        yield 2 * len(cards) * _CARD_WORTH, MistakeReason(MistakeKind.LEFT_A_CLAIM, cards=cards)


def _next_seat_holds(view: SeatView, count: int) -> float:
    """Returns the chance that the next seat, on its turn, holds one of `count` unseen cards."""
    total = sum(count_unseen(view))
    held = HAND_SIZE if closes_deal(view) else view.cards_held((view.seat + 1) % view.seats)
    return 1 - comb(total - count, held) / comb(total, held)


def _compare_caida_risk(view: SeatView, played: Play, better: Play) -> _Difference:
    unseen, is_certain = count_unseen(view), _next_seat_holds(view, 1) == 1
    declined = set() if is_certain else declined_ranks(view)
    counts, risks = [], []
    for play in (played, better):
        rank = rank_of(play.move.card)
        counts.append(0 if play.takes else unseen[rank])
        risks.append(_next_seat_holds(view, counts[-1]) * (0.2 if rank in declined else 1))
    safety = _find_safety(better, counts, rank_of(better.move.card) in declined)
    reason = MistakeReason(MistakeKind.RISKED_CAIDA, counts[0], counts[1], (), safety, is_certain)
    return (risks[0] - risks[1]) * (CAIDA_POINTS + 2 * _CARD_WORTH), reason if safety else None


def _compare_replies(view: SeatView, played: Play, better: Play) -> Iterator[_Difference]:
    """Compares what the next seat could take from the mesa that each move leaves."""
    unseen, replies = count_unseen(view), [unseen_replies(view, play) for play in (played, better)]
    clearing = [tuple(dict.fromkeys(r.move.card for r in each if r.points)) for each in replies]
    counts = [sum(unseen[rank_of(card)] for card in cards) for cards in clearing]
    risk = _next_seat_holds(view, counts[0]) - _next_seat_holds(view, counts[1])
    reason = MistakeReason(MistakeKind.RISKED_LIMPIA, counts[0], counts[1], clearing[0])
    yield risk * (LIMPIA_POINTS + _CARD_WORTH), reason

    largest = [max(each, key=cards_won) for each in replies]
    sizes = [len(reply.takes) for reply in largest]
    card = largest[sizes[1] > sizes[0]].move.card
    worth = (sizes[0] - sizes[1]) * _CARD_WORTH * _next_seat_holds(view, unseen[rank_of(card)])
    reason = MistakeReason(MistakeKind.LEFT_A_CAPTURE, sizes[0], sizes[1], (card,))
    yield worth, reason if sizes[0] > 1 else None


def _find_safety(better: Play, unseen: list[int], is_declined: bool) -> Safety | None:
    if better.takes:
        return Safety.CAPTURES
    if not unseen[1]:
        return Safety.NONE_UNSEEN
    if unseen[1] < unseen[0]:
        return Safety.FEWER_UNSEEN
    return Safety.DECLINED if is_declined else None


def _compare_cards_kept(view: SeatView, played: Play, better: Play) -> Iterator[_Difference]:
    """Compares what the seat can do with the cards that each move leaves in its hand."""
    spent, other = played.move.card, better.move.card
    if spent[0] == other[0]:
        return
    unseen, held = count_unseen(view), [card[0] for card in view.hand]
    counts = unseen[rank_of(spent)], unseen[rank_of(other)]
    is_spare = held.count(other[0]) > 1 or not counts[1]
    if held.count(spent[0]) == 1 and counts[0] and is_spare and not better.caida:
        yield _LEAST_WORTH, MistakeReason(MistakeKind.SPENT_CAIDA_CARD, *counts)

    is_plain_match = len(played.move.targets) == 1 and not played.points
    if is_plain_match and not counts[0] and played.move.targets[0] not in better.takes:
        yield cards_won(played) * _CARD_WORTH / 2, MistakeReason(MistakeKind.CAPTURED_TOO_SOON)

    if not better.takes:
        after_played, after_better = (_next_plays(view, play) for play in (played, better))
        prepared = [play for play in after_better if other in play.takes]
        if capture := max(prepared, key=cards_won, default=None):
            gain = cards_won(capture) - max(map(cards_won, after_played))
            cards = (capture.move.card, *capture.takes)
            yield gain * _CARD_WORTH / 3, MistakeReason(MistakeKind.MISSED_SETUP, cards=cards)


def _next_plays(view: SeatView, play: Play) -> tuple[Play, ...]:
    """Returns the seat's plays on its next turn, if the mesa stays as this play leaves it."""
    kept = [card for card in view.hand if card != play.move.card]
    return legal_plays(kept, play.mesa_after(view.mesa), None, 0, view.rules)
