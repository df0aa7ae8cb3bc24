"""By eye: what a play missed, and the next seat's claim of it."""

from collections.abc import Sequence

from .captures import get_captures, run_from
from .cards import Card, in_run_order, rank_of
from .errors import IllegalMove, Reason
from .notation import Claim, Move
from .ruleset import Ruleset


def get_missed_claims(move: Move | None, mesa: Sequence[Card], rules: Ruleset) -> tuple[Claim, ...]:
    """The claims that a move opens, given the mesa as it left it: one for each addition."""
    if move is None or not rules.by_eye:
        return ()
    above = rank_of(move.card) + 1
    if move.targets:
        rest = () if move.stop is None else run_from(above + move.stop, mesa)
        return (Claim(rest),) if rest else ()
    if move.card not in mesa:
        return ()
    others = [card for card in mesa if card != move.card]
    return tuple(
        Claim(in_run_order((*capture.targets, move.card, *run_from(above, others))))
        for capture in get_captures(move.card, others, rules)
    )


def check_claim(claim: Claim, open_claims: Sequence[Claim], rules: Ruleset) -> None:
    """Every wrong claim gets the same refusal, which must not tell whether a right one exists."""
    if not rules.by_eye:
        raise IllegalMove(Reason.NOT_BY_EYE)
    if claim not in open_claims:
        raise IllegalMove(Reason.NOT_MISSED)
