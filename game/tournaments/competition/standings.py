"""A group's table, and what decided each place in it."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum

from .outcomes import LedgerResult


class Criterion(StrEnum):
    """In the order in which they apply."""

    WITHDRAWAL = "withdrawal"
    WINS = "wins"
    BETWEEN_THEM = "between_them"
    DIFFERENCE = "difference"
    SCORED = "scored"
    LOT = "lot"


@dataclass(frozen=True, slots=True)
class TableRow:
    entrant: int
    played: int
    wins: int
    scored: int
    conceded: int
    #: What puts it above the next row. The last has none.
    ahead_by: Criterion | None

    @property
    def difference(self) -> int:
        return self.scored - self.conceded


def rank_table(
    by_lot: Sequence[int], results: Sequence[LedgerResult], gone: Collection[int] = ()
) -> tuple[TableRow, ...]:
    """Those who are `gone` come last, and the games that they played still count for the rest."""
    played, wins, scored, conceded, between = (Counter[int]() for _ in range(5))
    for result in results:
        points = result.outcome.points
        wins[result.entrants[result.outcome.winner]] += 1
        for side, entrant in enumerate(result.entrants):
            played[entrant] += 1
            scored[entrant] += points[side]
            conceded[entrant] += points[1 - side]
    level = {entrant: (entrant not in gone, wins[entrant]) for entrant in by_lot}
    for result in results:
        if level[result.entrants[0]] == level[result.entrants[1]]:
            between[result.entrants[result.outcome.winner]] += 1

    merit = {
        each: (*level[each], between[each], scored[each] - conceded[each], scored[each], -lot)
        for lot, each in enumerate(by_lot)
    }
    order = sorted(by_lot, key=merit.__getitem__, reverse=True)

    def decided_count(upper: int, lower: int) -> Criterion:
        compared = zip(Criterion, merit[upper], merit[lower], strict=True)
        return next(criterion for criterion, one, other in compared if one != other)

    reasons = [*map(decided_count, order, order[1:]), None]
    return tuple(
        TableRow(each, played[each], wins[each], scored[each], conceded[each], reason)
        for each, reason in zip(order, reasons, strict=True)
    )
