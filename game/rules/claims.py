"""Claims: when playing by eye, the next seat may take the cards that a play missed.

States and views keep a hand's claims apart from its plays, because only a play passes the turn.
"""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from .captures import get_captures, run_from
from .cards import Card, in_run_order, rank_of
from .errors import IllegalMove, Reason
from .notation import Claim, Move
from .ruleset import Ruleset

# A hand's claims, each with the number of cards played before it.
ClaimsMade: TypeAlias = tuple[tuple[int, Claim], ...]


def get_missed_claims(move: Move | None, mesa: Sequence[Card], rules: Ruleset) -> tuple[Claim, ...]:
    """Returns the claims that a move allows. `mesa` is the mesa after the move."""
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
    """Raises IllegalMove. The message never reveals whether another claim would be valid."""
    if not rules.by_eye:
        raise IllegalMove(Reason.NOT_BY_EYE)
    if claim not in open_claims:
        raise IllegalMove(Reason.NOT_MISSED)


def get_claimable_move(plays: Sequence[Move], claimed: ClaimsMade) -> Move | None:
    """Returns the last play, or None if a claim has already followed it."""
    return plays[-1] if plays and not (claimed and claimed[-1][0] == len(plays)) else None


def merge_history(plays: Sequence[Move], claimed: ClaimsMade) -> tuple[Move | Claim, ...]:
    """Returns the plays and the claims as one sequence, in the order they were made."""
    moves: list[Move | Claim] = list(plays)
    for before, claim in reversed(claimed):
        moves.insert(before, claim)
    return tuple(moves)


def split_history(moves: Iterable[Move | Claim]) -> tuple[tuple[Move, ...], ClaimsMade]:
    plays: list[Move] = []
    claimed = []
    for move in moves:
        if isinstance(move, Claim):
            claimed.append((len(plays), move))
        else:
            plays.append(move)
    return tuple(plays), tuple(claimed)
