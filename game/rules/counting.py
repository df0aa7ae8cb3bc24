"""The count: the points for the captured cards at the end of a hand."""

from dataclasses import dataclass
from enum import StrEnum

from .dealing import side_of
from .ruleset import Ruleset

HALF_THE_DECK = 20
FALLA_STOPS_AT = 38


class Basis(StrEnum):
    """The rule that gives an award."""

    CARDS = "cards"
    MAJORITY_UNDER_20 = "majority_under_20"
    TIE_AT_20 = "tie_at_20"
    TIE_UNDER_20 = "tie_under_20"
    FALLA = "falla"


@dataclass(frozen=True, slots=True)
class Award:
    """Points for a side. `stopped_at` is the score limit that cancelled them, if any."""

    side: int
    basis: Basis
    worth: int
    stopped_at: int | None = None

    @property
    def points(self) -> int:
        return self.worth if self.stopped_at is None else 0


@dataclass(frozen=True, slots=True)
class Count:
    """The result of a count. A CARDS award is worth `base` + `over` + `rounding`."""

    piles: tuple[int, int]
    awards: tuple[Award, ...]
    base: int = 0
    over: int = 0
    rounding: int = 0

    def points(self, side: int) -> int:
        return sum(award.points for award in self.awards if award.side == side)


def count_piles(
    piles: tuple[int, int], scores: tuple[int, int], dealer: int, rules: Ruleset
) -> Count:
    """`piles` and `scores` are indexed by side. Limits apply to the score before the count."""

    def award(side: int, basis: Basis, worth: int, limit: int) -> Award:
        return Award(side, basis, worth, limit if worth and scores[side] >= limit else None)

    most, base, over = max(piles), 0, 0
    side = piles.index(most)
    if piles[0] == piles[1]:
        side = 1 - side_of(dealer)
        basis, worth = (
            (Basis.TIE_AT_20, rules.tie_at_20)
            if most == HALF_THE_DECK
            else (Basis.TIE_UNDER_20, rules.tie_under_20)
        )
    elif most >= HALF_THE_DECK:
        base, over = rules.count_base, most - HALF_THE_DECK
        basis, worth = Basis.CARDS, base + over + over % 2
    else:
        basis, worth = Basis.MAJORITY_UNDER_20, rules.majority_under_20

    awards = [award(side, basis, worth, rules.count_stops_at)]
    if rules.falla and most and not min(piles):
        awards.append(award(side, Basis.FALLA, rules.falla, FALLA_STOPS_AT))
    return Count(piles, tuple(awards), base, over, over % 2)
