"""Turns the cards that a player selects, when playing by eye, into a move or a claim."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from .captures import check_move, run_from
from .cards import Card, in_run_order, rank_of, value_of
from .errors import IllegalMove, Reason, RulesError, gettext_noop
from .notation import Claim, Move, parse_card
from .ruleset import Ruleset
from .seat_view import SeatView


@dataclass(frozen=True, slots=True)
class Pick:
    """A player's selection: a `card` of their hand (or ""), and cards `gathered` on the mesa."""

    card: str
    gathered: tuple[str, ...] = ()

    def meaning(self, view: SeatView) -> Move | Claim:
        """Returns the move. Without `card`, it returns a claim, which `play` must still check."""
        gathered = in_run_order({parse_card(text) for text in self.gathered})
        if self.card:
            return move_of_pick(parse_card(self.card), gathered, view.hand, view.mesa, view.rules)
        if not gathered or not view.may_claim:
            raise RulesError(gettext_noop("Choose a card from your hand to play."))
        return Claim(gathered)


def move_of_pick(
    card: Card, picked: Iterable[Card], hand: Sequence[Card], mesa: Sequence[Card], rules: Ruleset
) -> Move:
    """Returns the move that takes exactly the picked cards, or raises IllegalMove.

    An error mentions only the picked cards, so it does not reveal a capture that the player missed.
    The one exception is laying a card whose rank is on the mesa, which the rules forbid.
    """
    cards, rank = in_run_order(set(picked)), rank_of(card)
    if card not in hand:
        raise IllegalMove(Reason.NOT_IN_HAND)
    if any(each not in mesa for each in cards):
        raise IllegalMove(Reason.NOT_ON_MESA)
    targets = tuple(each for each in cards if rank_of(each) <= rank)
    above = cards[len(targets) :]
    if above and not targets:
        raise IllegalMove(Reason.RUN_NEEDS_CAPTURE, rank=card[0])
    if len(targets) > 1 and rank_of(targets[-1]) == rank:
        raise IllegalMove(Reason.MATCH_OR_ADDITION)
    if len(targets) == 1 and rank_of(targets[0]) < rank and value_of(card):
        raise IllegalMove(Reason.LONE_ADDEND, rank=card[0])
    if not cards and any(rank_of(each) == rank for each in mesa):
        raise IllegalMove(Reason.RANK_ON_MESA, rank=card[0])
    check_move(Move(card, targets), hand, mesa, rules)
    climbed = len(run_from(rank + 1, above))
    if climbed < len(above):
        raise IllegalMove(Reason.GAP_IN_RUN, rank=above[climbed][0])
    stops_short = targets and climbed < len(run_from(rank + 1, mesa))
    move = Move(card, targets, climbed if stops_short else None)
    check_move(move, hand, mesa, rules)
    return move
