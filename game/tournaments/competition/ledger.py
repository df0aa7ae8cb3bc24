"""A draw, its results and its withdrawals in; every game, table and medal out.

Nothing that can be worked out is stored. So a correction is only another ledger, and what it
undoes is the results that no longer fit.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from .fixtures import Fixture, Plan, Slot, SlotType, Stage
from .outcomes import LedgerResult, Outcome, OutcomeType
from .standings import TableRow, rank_table


class Withdrawal(NamedTuple):
    entrant: int
    #: Its group was over by then, so the table stays as it was.
    keeps_place: bool


class Game(NamedTuple):
    fixture: Fixture
    entrants: tuple[int | None, int | None]
    outcome: Outcome | None

    @property
    def number(self) -> int:
        return self.fixture.number

    @property
    def pair(self) -> tuple[int, int] | None:
        """Its entrants, once both are known."""
        first, second = self.entrants
        return None if first is None or second is None else (first, second)

    @property
    def is_open(self) -> bool:
        return self.outcome is None and None not in self.entrants

    @property
    def winner(self) -> int | None:
        return self.entrants[self.outcome.winner] if self.outcome else None

    @property
    def loser(self) -> int | None:
        return self.entrants[1 - self.outcome.winner] if self.outcome else None


class GroupTable(NamedTuple):
    rows: tuple[TableRow, ...]
    is_final: bool


@dataclass(frozen=True)
class Ledger:
    plan: Plan
    #: The entrants as they were drawn, and in the order that settles a tie when nothing else does.
    order: tuple[int, ...]
    lot: tuple[int, ...]
    results: Mapping[int, LedgerResult] = field(default_factory=dict)
    #: The earliest first.
    withdrawals: tuple[Withdrawal, ...] = ()

    def with_outcome(self, number: int, outcome: Outcome | None) -> Self:
        """None opens the game again."""
        results = {key: result for key, result in self.results.items() if key != number}
        if outcome and (pair := self.game(number).pair):
            results[number] = LedgerResult(pair, outcome)
        return replace(self, results=results)

    def withdraw(self, entrant: int) -> Self:
        tables = [table for table in self.tables if entrant in (row.entrant for row in table.rows)]
        withdrawal = Withdrawal(entrant, all(table.is_final for table in tables))
        return replace(self, withdrawals=(*self.withdrawals, withdrawal))

    def reinstate(self, entrant: int) -> Self:
        return replace(self, withdrawals=tuple(w for w in self.withdrawals if w.entrant != entrant))

    @property
    def invalid_results(self) -> list[int]:
        """The games whose results were between other entrants than they now have."""
        stored = self.results.items()
        return sorted(key for key, result in stored if result.entrants != self.game(key).entrants)

    def game(self, number: int) -> Game:
        return self.games[number - 1]

    @cached_property
    def games(self) -> tuple[Game, ...]:
        games = list(self._table_games)
        for fixture in self.plan.fixtures[len(games) :]:
            games.append(self._game(fixture, games))
        return tuple(games)

    @cached_property
    def tables(self) -> tuple[GroupTable, ...]:
        results: list[list[LedgerResult]] = [[] for _ in self.plan.groups]
        for game in self._table_games:
            if game.outcome and (pair := game.pair):
                results[game.fixture.group or 0].append(LedgerResult(pair, game.outcome))
        gone = {each.entrant for each in self.withdrawals if not each.keeps_place}
        tables = []
        for positions, played in zip(self.plan.groups, results, strict=True):
            members = sorted((self.order[each] for each in positions), key=self.lot.index)
            is_final = len(played) == len(members) * (len(members) - 1) // 2
            tables.append(GroupTable(rank_table(members, played, gone), is_final))
        return tuple(tables)

    def playable_games(self, live_games: Collection[int] = ()) -> list[Game]:
        """Those under way, and those that are next for both entrants. All can be played at once."""
        busy: set[int | None] = set()
        found = []
        waiting = [game for game in self.games if game.is_open]
        for game in sorted(waiting, key=lambda game: game.number not in live_games):
            if busy.isdisjoint(game.entrants):
                found.append(game)
            busy.update(game.entrants)
        return found

    @cached_property
    def podium(self) -> tuple[int, ...]:
        """The champion, the runner-up and the third, as far as they are known."""
        last = self.games[-1]
        if not self.plan.bracket:
            table = self.tables[0]
            return tuple(row.entrant for row in table.rows[:3]) if table.is_final else ()
        third = [game.winner for game in self.games[-2:] if game.fixture.stage == Stage.THIRD_PLACE]
        medals = (last.winner, last.loser, *third) if last.outcome else ()
        return tuple(each for each in medals if each is not None)

    @property
    def champion(self) -> int | None:
        return self.podium[0] if self.podium else None

    @cached_property
    def decided_count(self) -> int:
        return sum(game.outcome is not None for game in self.games)

    @property
    def is_over(self) -> bool:
        return self.decided_count == len(self.games)

    def games_for(self, entrant: int) -> list[Game]:
        return [game for game in self.games if entrant in game.entrants]

    def has_withdrawn(self, entrant: int | None) -> bool:
        return entrant in self._leaving

    def is_still_in(self, entrant: int) -> bool:
        """It has a game to come, or a place in a table that is not yet final."""
        waiting = (row.entrant for table in self.tables if not table.is_final for row in table.rows)
        to_play = any(game.outcome is None for game in self.games_for(entrant))
        return not self.has_withdrawn(entrant) and (to_play or entrant in waiting)

    def entrant_in(self, slot: Slot) -> int | None:
        return self._entrant(slot, self.games)

    @cached_property
    def _leaving(self) -> dict[int | None, int]:
        return {each.entrant: turn for turn, each in enumerate(self.withdrawals)}

    @cached_property
    def _table_games(self) -> list[Game]:
        return [self._game(each, []) for each in self.plan.fixtures if each.stage == Stage.TABLE]

    def _game(self, fixture: Fixture, earlier: list[Game]) -> Game:
        one, other = fixture.slots
        entrants = self._entrant(one, earlier), self._entrant(other, earlier)
        result = self.results.get(fixture.number)
        if result and result.entrants == entrants:
            return Game(fixture, entrants, result.outcome)
        if None in entrants or self._leaving.keys().isdisjoint(entrants):
            return Game(fixture, entrants, None)
        # If both have gone, it went to the one that was still there when the other left.
        first, second = (self._leaving.get(each, len(self._leaving)) for each in entrants)
        return Game(fixture, entrants, Outcome(int(second > first), way=OutcomeType.WITHDRAWN))

    def _entrant(self, slot: Slot, earlier: Sequence[Game]) -> int | None:
        if slot.type == SlotType.DRAW:
            return self.order[slot.which]
        if slot.type == SlotType.GROUP:
            table = self.tables[slot.which]
            return table.rows[slot.rank].entrant if table.is_final else None
        game = earlier[slot.which - 1]
        return game.winner if slot.type == SlotType.WINNER else game.loser
