"""A seat's statistics over one match."""

from collections.abc import Iterable
from typing import NamedTuple

from game.rules import Claimed, Played


class SeatStats(NamedTuple):
    """Each field is also a field of Seat. `missed` and `claimed` count cards."""

    caidas: int = 0
    limpias: int = 0
    missed: int = 0
    claimed: int = 0


def get_move_stats(move: Played | Claimed) -> SeatStats:
    if isinstance(move, Claimed):
        return SeatStats(claimed=len(move.cards))
    return SeatStats(int(move.play.caida), int(move.play.limpia), len(move.play.most_missed))


def sum_stats(stats: Iterable[SeatStats]) -> SeatStats:
    return SeatStats(*map(sum, zip(*stats, strict=True)))
