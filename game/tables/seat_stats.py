"""What a seat is credited with over a match."""

from collections.abc import Iterable
from typing import NamedTuple

from game.rules import Claimed, Played


class Deeds(NamedTuple):
    """Each is also a field of Seat. `missed` and `claimed` count cards."""

    caidas: int = 0
    limpias: int = 0
    missed: int = 0
    claimed: int = 0


def deeds_of(move: Played | Claimed) -> Deeds:
    if isinstance(move, Claimed):
        return Deeds(claimed=len(move.cards))
    return Deeds(int(move.play.caida), int(move.play.limpia), len(move.play.most_missed))


def total(deeds: Iterable[Deeds]) -> Deeds:
    return Deeds(*map(sum, zip(*deeds, strict=True)))
