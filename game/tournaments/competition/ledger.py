"""Computes every game, table and medal from the draw, the results and the organiser's decisions.

A ledger is immutable. A change makes a new one, and undoes the results that no longer fit it.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from .fixtures import Fixture, Plan, Slot, SlotType, Stage
from .outcomes import LedgerResult, Outcome, OutcomeType
from .seeding import seed_qualifiers
from .standings import LAST_RESORTS, Criterion, RankedTable, Ranker, TableRow, TieBreak, TieDecision


class Withdrawal(NamedTuple):
    entrant: int
    #: True if the entrant's group was already over, so that its table does not change.
    keeps_place: bool
    #: The number and the rival of each game that had begun. These are not forfeited.
    held_games: tuple[tuple[int, int], ...] = ()


class Game(NamedTuple):
    fixture: Fixture
    #: None for a side that is not known yet, or that is vacant.
    entrants: tuple[int | None, int | None]
    outcome: Outcome | None
    #: A side is vacant if the earlier game that should fill it had no winner.
    vacant: tuple[bool, bool] = (False, False)

    @property
    def number(self) -> int:
        return self.fixture.number

    @property
    def pair(self) -> tuple[int, int] | None:
        """The entrants, if both are known."""
        first, second = self.entrants
        return None if first is None or second is None else (first, second)

    @property
    def is_open(self) -> bool:
        return self.outcome is None and None not in self.entrants

    @property
    def winner(self) -> int | None:
        side = self.outcome.winner if self.outcome else None
        return None if side is None else self.entrants[side]

    @property
    def loser(self) -> int | None:
        side = self.outcome.winner if self.outcome else None
        return None if side is None else self.entrants[1 - side]


@dataclass(frozen=True)
class Ledger:
    plan: Plan
    #: The entrants by position in the draw.
    order: tuple[int, ...]
    #: The entrants in the order that breaks a tie when nothing else does.
    lot: tuple[int, ...]
    results: Mapping[int, LedgerResult] = field(default_factory=dict)
    #: The earliest first.
    withdrawals: tuple[Withdrawal, ...] = ()
    tie_decisions: tuple[TieDecision, ...] = ()
    #: By group: tables that ended under earlier tie-breaks. Each holds until its group changes.
    stored_tables: Mapping[int, tuple[TableRow, ...]] = field(default_factory=dict)

    # Changes

    def with_outcome(self, number: int, outcome: Outcome | None) -> Self:
        """None makes the game open again."""
        game = self.game(number)
        results = {key: result for key, result in self.results.items() if key != number}
        if outcome and game.pair:
            results[number] = LedgerResult(game.pair, outcome)
        withdrawals = tuple(
            each._replace(held_games=tuple(held for held in each.held_games if held[0] != number))
            for each in self.withdrawals
        )
        return replace(self, results=results, withdrawals=withdrawals)._drop_stored_tables(
            game.fixture.group
        )

    def withdraw(self, entrant: int, begun_games: Collection[int] = ()) -> Self:
        held = tuple(
            (game.number, sum(game.pair) - entrant)
            for game in self.games_for(entrant)
            if game.pair and game.is_open and game.number in begun_games
        )
        group = self.group_by_entrant.get(entrant)
        withdrawal = Withdrawal(entrant, group is None or self.tables[group].is_final, held)
        return replace(self, withdrawals=(*self.withdrawals, withdrawal))

    def reinstate(self, entrant: int) -> Self:
        others = tuple(each for each in self.withdrawals if each.entrant != entrant)
        group = self.group_by_entrant.get(entrant) if entrant in self._ranker.withdrawn else None
        return replace(self, withdrawals=others)._drop_stored_tables(group)

    def with_order(self, order: Sequence[int]) -> Self:
        moved = (old for old, new in zip(self.order, order, strict=True) if old != new)
        return replace(self, order=tuple(order))._drop_stored_tables(
            *map(self.group_by_entrant.get, moved)
        )

    def with_latecomer(self, entrant: int, plan: Plan, lot_position: int) -> Self:
        lot = (*self.lot[:lot_position], entrant, *self.lot[lot_position:])
        after = replace(self, plan=plan, order=(*self.order, entrant), lot=lot)
        return after._drop_stored_tables(after.group_by_entrant.get(entrant))

    def with_tie_decision(self, decision: TieDecision) -> Self:
        """A decision by LOT removes the earlier decision about these entrants."""
        others = [d for d in self.tie_decisions if set(d.entrants) != set(decision.entrants)]
        added = [] if decision.criterion == Criterion.LOT else [decision]
        return replace(self, tie_decisions=(*others, *added))

    def _drop_stored_tables(self, *groups: int | None) -> Self:
        stored = {n: rows for n, rows in self.stored_tables.items() if n not in groups}
        return replace(self, stored_tables=stored)

    # Games

    @cached_property
    def games(self) -> tuple[Game, ...]:
        """By number."""
        games = {game.number: game for game in self._group_games}
        knockout = [fixture for fixture in self.plan.fixtures if fixture.stage != Stage.TABLE]
        for fixture in sorted(knockout, key=lambda fixture: fixture.round):
            games[fixture.number] = self._make_game(fixture, games)
        return tuple(games[fixture.number] for fixture in self.plan.fixtures)

    def game(self, number: int) -> Game:
        return self.games[number - 1]

    def games_for(self, entrant: int) -> list[Game]:
        games = [game for game in self.games if entrant in game.entrants]
        return sorted(games, key=lambda game: game.fixture.round)

    def stage_game(self, stage: Stage) -> Game | None:
        """The final, or the game for third place."""
        games = self.games if self.plan.bracket else ()
        return next((game for game in games if game.fixture.stage == stage), None)

    def playable_games(self, live_games: Collection[int] = ()) -> list[Game]:
        """The games in play, and those that are next for both entrants. No entrant is in two."""
        busy: set[int | None] = set()
        found = []
        waiting = [game for game in self.games if game.is_open]
        for game in sorted(waiting, key=lambda g: (g.number not in live_games, g.fixture.round)):
            if busy.isdisjoint(game.entrants):
                found.append(game)
            busy.update(game.entrants)
        return found

    def group_games_by_round(self) -> dict[int, list[Game]]:
        rounds: dict[int, list[Game]] = {n: [] for n in range(1, self.plan.table_rounds + 1)}
        for game in self._group_games:
            rounds[game.fixture.round].append(game)
        return rounds

    @property
    def current_round(self) -> int:
        """The first round with an open game, or else the last round."""
        return min((g.fixture.round for g in self.games if g.is_open), default=self.plan.rounds)

    def current_knockout_rounds(self) -> dict[int, list[Game]]:
        """The games of each round that has an open game, or else of the last round."""
        rounds = {game.fixture.round for game in self.games if game.is_open} or {self.plan.rounds}
        games = [game for game in self.games if game.pair]
        return {n: [game for game in games if game.fixture.round == n] for n in sorted(rounds)}

    @property
    def held_games(self) -> list[Game]:
        """Games that had begun when one side withdrew, and that still have no result."""
        games = (self.game(n) for each in self.withdrawals for n, _rival in each.held_games)
        return [
            g
            for g in dict.fromkeys(games)
            if g.is_open and any(map(self.has_withdrawn, g.entrants))
        ]

    @property
    def invalid_results(self) -> list[int]:
        """The numbers of the games whose result was between other entrants than they have now."""
        stored = self.results.items()
        return sorted(key for key, result in stored if result.entrants != self.game(key).entrants)

    @cached_property
    def decided_count(self) -> int:
        return sum(game.outcome is not None for game in self.games)

    @property
    def is_over(self) -> bool:
        return self.decided_count == len(self.games)

    # Standings

    @cached_property
    def tables(self) -> tuple[RankedTable, ...]:
        results: list[list[LedgerResult]] = [[] for _ in self.plan.groups]
        for game in self._group_games:
            if game.outcome and game.pair:
                results[game.fixture.group or 0].append(LedgerResult(game.pair, game.outcome))
        return tuple(
            RankedTable(self.stored_tables[group])
            if group in self.stored_tables
            else self._ranker.rank_group([self.order[n] for n in positions], results[group])
            for group, positions in enumerate(self.plan.groups)
        )

    @property
    def groups_are_over(self) -> bool:
        return all(table.is_final for table in self.tables)

    @cached_property
    def qualifiers(self) -> tuple[RankedTable, ...]:
        """The ranked group winners and the ranked runners-up, once every group is over."""
        if not (self.plan.has_seeds and self.groups_are_over):
            return ()
        rank = self._ranker.rank_qualifiers
        return tuple(rank(table.rows[place] for table in self.tables) for place in (0, 1))

    @property
    def unbroken_ties(self) -> list[TieBreak]:
        """The ties in final tables that the results did not break."""
        tables = (table for table in (*self.tables, *self.qualifiers) if table.is_final)
        ties = (tie for table in tables for tie in table.tie_breaks)
        last_resorts = (tie for tie in ties if tie.criterion in LAST_RESORTS)
        return [tie for tie in last_resorts if tie.entrants[0] not in self._ranker.withdrawn]

    @cached_property
    def podium(self) -> tuple[int | None, ...]:
        """First, second and third, as far as they are known. None for a place that nobody won."""
        if final := self.stage_game(Stage.FINAL):
            third = self.stage_game(Stage.THIRD_PLACE)
            bronze = [third.winner] if third and third.outcome else []
            return (final.winner, final.loser, *bronze) if final.outcome else ()
        return tuple(row.entrant for row in self.tables[0].rows[:3]) if self.groups_are_over else ()

    @property
    def champion(self) -> int | None:
        return self.podium[0] if self.podium else None

    # Entrants

    @cached_property
    def group_by_entrant(self) -> dict[int, int]:
        groups = enumerate(self.plan.groups)
        return {self.order[position]: group for group, members in groups for position in members}

    def has_withdrawn(self, entrant: int | None) -> bool:
        return entrant in self._withdrawal_order

    def is_still_in(self, entrant: int) -> bool:
        """True if the entrant has a game to come, or is waiting for other games to place it."""
        if self.has_withdrawn(entrant):
            return False
        if (group := self.group_by_entrant.get(entrant)) is not None:
            table = self.tables[group]
            has_qualified = entrant in (row.entrant for row in table.rows[:2])
            if not table.is_final or (has_qualified and self.plan.has_seeds and not self._seeds):
                return True
        return any(game.outcome is None for game in self.games_for(entrant))

    def entrant_in(self, slot: Slot) -> int | None:
        """For a slot that does not depend on a knockout game."""
        if slot.type == SlotType.DRAW:
            return self.order[slot.which]
        if slot.type == SlotType.SEED:
            return self._seeds[slot.which] if self._seeds else None
        table = self.tables[slot.which]
        return table.rows[slot.rank].entrant if table.is_final else None

    @cached_property
    def _seeds(self) -> tuple[int, ...]:
        if not self.qualifiers:
            return ()
        winners, runners_up = ([row.entrant for row in each.rows] for each in self.qualifiers)
        return seed_qualifiers(winners, runners_up, self.group_by_entrant)

    @cached_property
    def _ranker(self) -> Ranker:
        last = {each.entrant for each in self.withdrawals if not each.keeps_place}
        return Ranker(self.lot, last, self.tie_decisions)

    @cached_property
    def _withdrawal_order(self) -> dict[int | None, int]:
        return {each.entrant: index for index, each in enumerate(self.withdrawals)}

    @cached_property
    def _group_games(self) -> list[Game]:
        return [
            self._make_game(each, {}) for each in self.plan.fixtures if each.stage == Stage.TABLE
        ]

    def _make_game(self, fixture: Fixture, earlier: Mapping[int, Game]) -> Game:
        first, first_is_vacant = self._fill(fixture.slots[0], earlier)
        second, second_is_vacant = self._fill(fixture.slots[1], earlier)
        if first is not None and second is not None:
            result = self.results.get(fixture.number)
            if result and result.entrants == (first, second):
                return Game(fixture, result.entrants, result.outcome)
            return Game(fixture, (first, second), self._forfeit(fixture.number, first, second))
        game = Game(fixture, (first, second), None, (first_is_vacant, second_is_vacant))
        if game.entrants.count(None) > sum(game.vacant):
            return game
        side = int(first is None)
        # An entrant who has withdrawn may pass through a round, but does not get a medal that way.
        no_medal = fixture.stage != Stage.KNOCKOUT and self.has_withdrawn(game.entrants[side])
        winner = None if all(game.vacant) or no_medal else side
        return game._replace(outcome=Outcome(winner, way=OutcomeType.UNOPPOSED))

    def _fill(self, slot: Slot, earlier: Mapping[int, Game]) -> tuple[int | None, bool]:
        """The slot's entrant, and whether the slot is vacant."""
        if slot.type not in (SlotType.WINNER, SlotType.LOSER):
            return self.entrant_in(slot), False
        game = earlier[slot.which]
        entrant = game.winner if slot.type == SlotType.WINNER else game.loser
        return entrant, entrant is None and game.outcome is not None

    def _forfeit(self, number: int, first: int, second: int) -> Outcome | None:
        """If both sides have withdrawn, the one that withdrew first loses."""
        for each in self.withdrawals:
            rival = second if each.entrant == first else first
            if each.entrant in (first, second) and (number, rival) not in each.held_games:
                return Outcome(int(each.entrant == first), way=OutcomeType.WITHDRAWN)
        return None
