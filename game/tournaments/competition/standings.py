"""Orders a group, and the groups' qualifiers, and records how each tie was broken."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from functools import partial
from itertools import groupby, permutations
from typing import NamedTuple

from .outcomes import LedgerResult


class Criterion(StrEnum):
    WITHDRAWAL = "withdrawal"
    WINS = "wins"
    # In the games between those who are tied.
    WINS_BETWEEN = "between_them"
    DIFFERENCE_BETWEEN = "difference_between"
    SCORED_BETWEEN = "scored_between"
    # In all games.
    DIFFERENCE = "difference"
    SCORED = "scored"
    # Between groups.
    WIN_RATE = "win_rate"
    AVERAGE_DIFFERENCE = "average_difference"
    AVERAGE_SCORED = "average_scored"
    # When the results cannot break the tie.
    PLAY_OFF = "play_off"
    DECISION = "decision"
    LOT = "lot"


LAST_RESORTS = (Criterion.PLAY_OFF, Criterion.DECISION, Criterion.LOT)


class TieDecision(NamedTuple):
    """An organiser's order for entrants whom only the lot would separate."""

    entrants: tuple[int, ...]
    criterion: Criterion


class TieBreak(NamedTuple):
    """One comparison of tied entrants, best first. A last resort has no values."""

    criterion: Criterion
    entrants: tuple[int, ...]
    values: tuple[int | Fraction, ...] = ()


@dataclass(frozen=True, slots=True)
class TableRow:
    entrant: int
    played: int
    wins: int
    scored: int
    conceded: int
    #: What puts this row above the next one. None for the last row.
    ahead_by: Criterion | None = None
    #: How many of the games in `played` had no score.
    walkovers: int = 0

    @property
    def difference(self) -> int:
        return self.scored - self.conceded

    @property
    def win_rate(self) -> Fraction:
        return Fraction(self.wins, self.played or 1)

    @property
    def average_difference(self) -> Fraction:
        return Fraction(self.difference, self.played - self.walkovers or 1)

    @property
    def average_scored(self) -> Fraction:
        return Fraction(self.scored, self.played - self.walkovers or 1)


class RankedTable(NamedTuple):
    rows: tuple[TableRow, ...]
    tie_breaks: tuple[TieBreak, ...] = ()
    is_final: bool = True


#: Gives a value to each of some tied entrants. A higher value is better.
Measure = Callable[[Sequence[int]], Mapping[int, int | Fraction]]


@dataclass(frozen=True)
class Ranker:
    #: All entrants, in the order that breaks a tie when nothing else does.
    lot: Sequence[int]
    #: These come last. The games that they played still count for the others.
    withdrawn: Collection[int] = ()
    decisions: Sequence[TieDecision] = ()

    def rank_group(self, members: Sequence[int], results: Sequence[LedgerResult]) -> RankedTable:
        rows, by_pair = _add_up(members, results), {each.entrants: each for each in results}

        def between(name: str, tied: Sequence[int]) -> Mapping[int, int | Fraction]:
            games = [by_pair[pair] for pair in permutations(tied, 2) if pair in by_pair]
            return _column(_add_up(tied, games), name, tied)

        measures: dict[Criterion, Measure] = {
            Criterion.WINS: partial(_column, rows, "wins"),
            Criterion.WINS_BETWEEN: partial(between, "wins"),
            Criterion.DIFFERENCE_BETWEEN: partial(between, "difference"),
            Criterion.SCORED_BETWEEN: partial(between, "scored"),
            Criterion.DIFFERENCE: partial(_column, rows, "difference"),
            Criterion.SCORED: partial(_column, rows, "scored"),
        }
        is_final = len(results) == len(members) * (len(members) - 1) // 2
        return self._rank(rows, measures)._replace(is_final=is_final)

    def rank_qualifiers(self, qualifiers: Iterable[TableRow]) -> RankedTable:
        """Compares averages, because the groups may differ in size."""
        rows = {row.entrant: row for row in qualifiers}
        criteria = Criterion.WIN_RATE, Criterion.AVERAGE_DIFFERENCE, Criterion.AVERAGE_SCORED
        return self._rank(rows, {each: partial(_column, rows, each) for each in criteria})

    def _rank(
        self, rows: Mapping[int, TableRow], measures: dict[Criterion, Measure]
    ) -> RankedTable:
        def still_in(tied: Sequence[int]) -> dict[int, int]:
            return {entrant: entrant not in self.withdrawn for entrant in tied}

        sorter = _TieSorter({Criterion.WITHDRAWAL: still_in, **measures}, self.decisions)
        order = sorter.sort(sorted(rows, key=self.lot.index))
        ranked = (replace(rows[each], ahead_by=sorter.ahead_by.get(each)) for each in order)
        return RankedTable(tuple(ranked), tuple(sorter.tie_breaks))


@dataclass
class _TieSorter:
    measures: dict[Criterion, Measure]
    decisions: Sequence[TieDecision]
    ahead_by: dict[int, Criterion] = field(default_factory=dict)
    tie_breaks: list[TieBreak] = field(default_factory=list)

    def sort(self, tied: list[int]) -> list[int]:
        """`tied` is in the order of the lot. Those whom a measure leaves tied start again."""
        if len(tied) == 1:
            return tied
        for criterion, measure in self.measures.items():
            values = measure(tied)
            order = sorted(tied, key=values.__getitem__, reverse=True)
            if criterion not in (Criterion.WITHDRAWAL, Criterion.WINS):
                shown = tuple(values[entrant] for entrant in order)
                self.tie_breaks.append(TieBreak(criterion, tuple(order), shown))
            if values[order[0]] != values[order[-1]]:
                parts = [self.sort(list(part)) for _, part in groupby(order, values.__getitem__)]
                self.ahead_by |= {part[-1]: criterion for part in parts[:-1]}
                return [entrant for part in parts for entrant in part]
        decided = (each for each in self.decisions if set(each.entrants) == set(tied))
        entrants, criterion = next(decided, (tuple(tied), Criterion.LOT))
        self.tie_breaks.append(TieBreak(criterion, entrants))
        self.ahead_by |= dict.fromkeys(entrants[:-1], criterion)
        return list(entrants)


def _column(
    rows: Mapping[int, TableRow], name: str, entrants: Sequence[int]
) -> dict[int, int | Fraction]:
    return {entrant: getattr(rows[entrant], name) for entrant in entrants}


def _add_up(members: Sequence[int], results: Iterable[LedgerResult]) -> dict[int, TableRow]:
    played, wins, scored, conceded, walkovers = (Counter[int]() for _ in range(5))
    for result in results:
        outcome, points = result.outcome, result.outcome.points
        for side, entrant in enumerate(result.entrants):
            played[entrant] += 1
            wins[entrant] += outcome.winner == side
            scored[entrant] += points[side]
            conceded[entrant] += points[1 - side]
            walkovers[entrant] += not outcome.was_played
    return {
        n: TableRow(n, played[n], wins[n], scored[n], conceded[n], walkovers=walkovers[n])
        for n in members
    }
