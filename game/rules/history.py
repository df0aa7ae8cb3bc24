"""This hand's cards and claims, as the whole state and a seat's view both keep them.

The cards played are apart from the claims, since only they pass the turn. Each claim is kept with
the number of cards that were played before it.
"""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from .cards import HAND_SIZE, Card
from .notation import Claim, Move

ClaimsMade: TypeAlias = tuple[tuple[int, Claim], ...]


def get_claimable_move(plays: Sequence[Move], claimed: ClaimsMade) -> Move | None:
    """The last play, unless a claim has already followed it."""
    return plays[-1] if plays and not (claimed and claimed[-1][0] == len(plays)) else None


def played_this_deal(plays: Sequence[Move], seat: int, seats: int, dealer: int) -> tuple[Card, ...]:
    this_deal = plays[len(plays) - len(plays) % (seats * HAND_SIZE) :]
    return tuple(move.card for move in this_deal[(seat - dealer - 1) % seats :: seats])


def merge_history(plays: Sequence[Move], claimed: ClaimsMade) -> tuple[Move | Claim, ...]:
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
