"""The games that a format needs, before any entrant is drawn into them.

Results are stored by game number, so the numbering of an existing plan must never change.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import count
from typing import NamedTuple

MIN_ENTRANTS, MAX_ENTRANTS = 2, 128
GROUP_SIZE = 4


class Format(StrEnum):
    KNOCKOUT = "knockout"
    ROUND_ROBIN = "round_robin"
    GROUPS = "groups"


class Stage(StrEnum):
    TABLE = "table"
    KNOCKOUT = "knockout"
    THIRD_PLACE = "third_place"
    FINAL = "final"


class SlotType(StrEnum):
    DRAW = "draw"
    GROUP = "group"
    SEED = "seed"
    WINNER = "winner"
    LOSER = "loser"


class Slot(NamedTuple):
    """Where one side of a game comes from.

    `which` is a position in the draw, a group, a seed among the qualifiers, or a game's number.
    `rank` is 0 for a group's winner and 1 for its runner-up.
    """

    type: SlotType
    which: int
    rank: int = 0


class Fixture(NamedTuple):
    """Games and rounds count from 1. A game depends only on games of earlier rounds."""

    number: int
    round: int
    stage: Stage
    slots: tuple[Slot, Slot]
    group: int | None = None


#: The knockout's rounds, each from top to bottom. A cell is a game's number, or a slot with a bye.
Bracket = tuple[tuple[int | Slot, ...], ...]


@dataclass(frozen=True)
class Plan:
    #: The positions in the draw that make up each group. A round robin is one group.
    groups: tuple[tuple[int, ...], ...]
    fixtures: tuple[Fixture, ...]
    bracket: Bracket

    @cached_property
    def rounds(self) -> int:
        return max(fixture.round for fixture in self.fixtures)

    @property
    def table_rounds(self) -> int:
        return self.rounds - len(self.bracket)

    @property
    def byes(self) -> dict[int, Slot]:
        """By their index in the bracket's first round."""
        first_round = self.bracket[0] if self.bracket else ()
        return {index: cell for index, cell in enumerate(first_round) if isinstance(cell, Slot)}

    @cached_property
    def has_seeds(self) -> bool:
        return any(slot.type == SlotType.SEED for each in self.fixtures for slot in each.slots)

    @cached_property
    def round_keys(self) -> list[str]:
        """In the order of play."""
        fixtures = sorted(self.fixtures, key=lambda each: (each.round, each.stage == Stage.FINAL))
        return list(dict.fromkeys(map(self.round_key, fixtures)))

    def round_key(self, fixture: Fixture) -> str:
        """Identifies the game's round, even after a latecomer has added rounds before it."""
        if fixture.stage == Stage.TABLE:
            return f"table-{fixture.round}"
        if fixture.stage == Stage.KNOCKOUT:
            return f"knockout-{self.rounds - fixture.round}"
        return fixture.stage.value


@lru_cache(8)
def make_plan(
    format: Format,
    size: int,
    third_place: bool = False,
    latecomers: tuple[int, ...] = (),
    ranks_qualifiers: bool = True,
) -> Plan:
    """`size` entrants were drawn. Each of `latecomers` is the index of a group or of a bye."""
    if format == Format.ROUND_ROBIN:
        groups, seeds = [tuple(range(size))], []
    elif format == Format.KNOCKOUT or size == MIN_ENTRANTS:
        groups, seeds = [], [Slot(SlotType.DRAW, position) for position in range(size)]
    else:
        groups = _make_groups(size)
        # With one or two groups there are no byes, and only one possible bracket.
        if ranks_qualifiers and len(groups) > 2:
            seeds = [Slot(SlotType.SEED, n, n // len(groups)) for n in range(2 * len(groups))]
        else:
            seeds = _seeds_by_group(len(groups))
    fixtures = _group_games(groups)
    bracket = _add_knockout(fixtures, seeds) if seeds else ()
    if third_place and _has_two_semi_finals(fixtures[-1]):
        final = fixtures.pop()
        fixtures += [
            _third_place_game(final, final.number),
            final._replace(number=final.number + 1),
        ]
        bracket = (*bracket[:-1], (len(fixtures),))
    plan = Plan(tuple(groups), tuple(fixtures), bracket)
    for position, index in enumerate(latecomers, size):
        if groups:
            plan = _add_to_group(plan, position, index)
        else:
            plan = _fill_bye(plan, position, index, third_place)
    return plan


def seed_order(size: int) -> list[int]:
    """Seeds from top to bottom, so that the best meet last. A seed of `size` or more is a bye."""
    order = [0]
    while len(order) < size:
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return order


def top_half(size: int) -> set[int]:
    order = seed_order(size)
    return set(order[: len(order) // 2])


def _make_groups(size: int) -> list[tuple[int, ...]]:
    """Snake order keeps the top seeds apart. Five entrants cannot be divided into 3s and 4s."""
    number = 1 if size == 5 else -(-size // GROUP_SIZE)
    groups: list[list[int]] = [[] for _ in range(number)]
    for position in range(size):
        lap, step = divmod(position, number)
        groups[-1 - step if lap % 2 else step].append(position)
    return sorted(map(tuple, groups), key=len, reverse=True)


def _group_games(groups: Sequence[Sequence[int]]) -> list[Fixture]:
    pairings = sorted(
        (round, group, pair)
        for group, members in enumerate(groups)
        for round, pair in _round_robin(members)
    )
    slots = {position: Slot(SlotType.DRAW, position) for each in groups for position in each}
    return [
        Fixture(number, round, Stage.TABLE, (slots[first], slots[second]), group)
        for number, (round, group, (first, second)) in enumerate(pairings, 1)
    ]


def _round_robin(members: Sequence[int]) -> Iterator[tuple[int, tuple[int, int]]]:
    """The circle method. With an odd number, whoever is paired with -1 rests in that round."""
    circle = [*members, *[-1] * (len(members) % 2)]
    for round in range(1, len(circle)):
        for step in range(len(circle) // 2):
            first, second = sorted((circle[step], circle[-1 - step]))
            if first >= 0:
                yield round, (first, second)
        circle.insert(1, circle.pop())


def _seeds_by_group(groups: int) -> list[Slot]:
    """The winners, then the runners-up, each in the opposite half from its group's winner."""
    top, waiting = top_half(2 * groups), list(range(groups))
    seeds = [Slot(SlotType.GROUP, group) for group in waiting]
    for seed in range(groups, 2 * groups):
        group = next(each for each in waiting if (each in top) != (seed in top))
        waiting.remove(group)
        seeds.append(Slot(SlotType.GROUP, group, 1))
    return seeds


def _add_knockout(fixtures: list[Fixture], seeds: Sequence[Slot]) -> Bracket:
    round = fixtures[-1].round if fixtures else 0
    slots = [seeds[seed] if seed < len(seeds) else None for seed in seed_order(len(seeds))]
    bracket = []
    while len(slots) > 1:
        round += 1
        stage = Stage.FINAL if len(slots) == 2 else Stage.KNOCKOUT
        column: list[int | Slot] = []
        for first, second in zip(slots[::2], slots[1::2], strict=True):
            assert first is not None
            if second:
                fixtures.append(Fixture(len(fixtures) + 1, round, stage, (first, second)))
            column.append(len(fixtures) if second else first)
        bracket.append(tuple(column))
        slots = [Slot(SlotType.WINNER, each) if isinstance(each, int) else each for each in column]
    return tuple(bracket)


def _has_two_semi_finals(final: Fixture) -> bool:
    return all(slot.type == SlotType.WINNER for slot in final.slots)


def _third_place_game(final: Fixture, number: int) -> Fixture:
    first, second = (Slot(SlotType.LOSER, slot.which) for slot in final.slots)
    return Fixture(number, final.round, Stage.THIRD_PLACE, (first, second))


def _add_to_group(plan: Plan, position: int, group: int) -> Plan:
    """Each new game goes in the first round in which both of its entrants are free."""
    busy = {(fixture.round, slot) for fixture in plan.fixtures for slot in fixture.slots}
    newcomer, added = Slot(SlotType.DRAW, position), []
    for number, member in enumerate(plan.groups[group], len(plan.fixtures) + 1):
        slots = Slot(SlotType.DRAW, member), newcomer
        round = next(n for n in count(1) if busy.isdisjoint((n, slot) for slot in slots))
        busy.add((round, newcomer))
        added.append(Fixture(number, round, Stage.TABLE, slots, group))
    delay = max(0, max(fixture.round for fixture in added) - plan.table_rounds)
    fixtures = [
        each if each.stage == Stage.TABLE else each._replace(round=each.round + delay)
        for each in plan.fixtures
    ]
    groups = [(*each, position) if n == group else each for n, each in enumerate(plan.groups)]
    return Plan(tuple(groups), (*fixtures, *added), plan.bracket)


def _fill_bye(plan: Plan, position: int, index: int, third_place: bool) -> Plan:
    resting, number = plan.byes[index], len(plan.fixtures) + 1
    fixtures = []
    for fixture in plan.fixtures:
        first, second = (
            Slot(SlotType.WINNER, number) if slot == resting else slot for slot in fixture.slots
        )
        fixtures.append(fixture._replace(slots=(first, second)))
    fixtures.append(Fixture(number, 1, Stage.KNOCKOUT, (resting, Slot(SlotType.DRAW, position))))
    if third_place and len(plan.bracket) == 2:
        # Three entrants have become four, so there is now a second semi-final.
        fixtures.append(_third_place_game(fixtures[-2], number + 1))
    first_round = tuple(number if cell == resting else cell for cell in plan.bracket[0])
    return Plan((), tuple(fixtures), (first_round, *plan.bracket[1:]))
