"""Every game that a format needs, before anyone is drawn into it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

MIN_ENTRANTS, MAX_ENTRANTS = 2, 128
GROUP_SIZE = 4
QUALIFIERS = 2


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
    WINNER = "winner"
    LOSER = "loser"


class Slot(NamedTuple):
    """A position in the draw, a `rank` in a group, or the winner or the loser of a game."""

    type: SlotType
    which: int
    rank: int = 0


class Fixture(NamedTuple):
    """Games and rounds count from 1. A game depends only on games with lower numbers."""

    number: int
    round: int
    stage: Stage
    slots: tuple[Slot, Slot]
    group: int | None = None


@dataclass(frozen=True, slots=True)
class Plan:
    #: The positions in the draw that share each table. A round robin is one group.
    groups: tuple[tuple[int, ...], ...]
    fixtures: tuple[Fixture, ...]
    #: The knockout's rounds from top to bottom: a game's number, or the source that has a bye.
    bracket: tuple[tuple[int | Slot, ...], ...]

    @property
    def rounds(self) -> int:
        return self.fixtures[-1].round

    @property
    def table_rounds(self) -> int:
        return self.rounds - len(self.bracket)

    @property
    def byes(self) -> int:
        return sum(isinstance(cell, Slot) for column in self.bracket for cell in column)


@lru_cache(16)
def make_plan(format: Format, count: int, third_place: bool = False) -> Plan:
    if format == Format.ROUND_ROBIN:
        groups = [tuple(range(count))]
        return Plan(tuple(groups), tuple(_table_games(groups)), ())
    if format == Format.KNOCKOUT or count == MIN_ENTRANTS:
        groups, seeds = [], [Slot(SlotType.DRAW, position) for position in range(count)]
    else:
        groups = _groups(count)
        seeds = _qualifiers(len(groups))
    fixtures = _table_games(groups)
    bracket = _knockout(seeds, third_place, fixtures)
    return Plan(tuple(groups), tuple(fixtures), bracket)


def _groups(count: int) -> list[tuple[int, ...]]:
    """Dealt there and back, so that the first listed are kept apart. Five cannot be divided."""
    number = 1 if count == 5 else -(-count // GROUP_SIZE)
    groups: list[list[int]] = [[] for _ in range(number)]
    for position in range(count):
        lap, step = divmod(position, number)
        groups[-1 - step if lap % 2 else step].append(position)
    # The first groups' winners get the byes, and have then played no fewer games than the rest.
    return sorted(map(tuple, groups), key=len, reverse=True)


def _table_games(groups: Sequence[Sequence[int]]) -> list[Fixture]:
    meetings = sorted(
        (round, group, pair)
        for group, members in enumerate(groups)
        for round, pair in _meetings(members)
    )
    drawn = {position: Slot(SlotType.DRAW, position) for each in groups for position in each}
    return [
        Fixture(number, round, Stage.TABLE, (drawn[first], drawn[second]), group)
        for number, (round, group, (first, second)) in enumerate(meetings, 1)
    ]


def _meetings(members: Sequence[int]) -> Iterator[tuple[int, tuple[int, int]]]:
    """The circle method: one stays and the rest turn. Of an odd number, one rests each round."""
    circle = [*members, *[-1] * (len(members) % 2)]
    for round in range(1, len(circle)):
        for step in range(len(circle) // 2):
            first, second = sorted((circle[step], circle[-1 - step]))
            if first >= 0:
                yield round, (first, second)
        circle.insert(1, circle.pop())


def _seed_order(count: int) -> list[int]:
    """Seeds from top to bottom, so that the best meet last. Those from `count` on are byes."""
    order = [0]
    while len(order) < count:
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return order


def _qualifiers(groups: int) -> list[Slot]:
    """The winners, then the runners-up, each in the other half from its own group's winner."""
    order = _seed_order(QUALIFIERS * groups)
    top = set(order[: len(order) // 2])
    seeds, waiting = [Slot(SlotType.GROUP, group) for group in range(groups)], list(range(groups))
    for seed in range(groups, QUALIFIERS * groups):
        group = next(each for each in waiting if (each in top) != (seed in top))
        waiting.remove(group)
        seeds.append(Slot(SlotType.GROUP, group, 1))
    return seeds


def _knockout(
    seeds: Sequence[Slot], third_place: bool, fixtures: list[Fixture]
) -> tuple[tuple[int | Slot, ...], ...]:
    """Adds its games to `fixtures`, and returns the bracket."""
    round = fixtures[-1].round if fixtures else 0

    def add(stage: Stage, first: Slot, second: Slot) -> int:
        fixtures.append(Fixture(len(fixtures) + 1, round, stage, (first, second)))
        return len(fixtures)

    field = [seeds[seed] if seed < len(seeds) else None for seed in _seed_order(len(seeds))]
    bracket = []
    while len(field) > 1:
        round += 1
        stage = Stage.FINAL if len(field) == 2 else Stage.KNOCKOUT
        semis = [each.which for each in field if each and each.type == SlotType.WINNER]
        if stage == Stage.FINAL and third_place and len(semis) == 2:
            add(Stage.THIRD_PLACE, *(Slot(SlotType.LOSER, number) for number in semis))
        column: list[int | Slot] = []
        for first, second in zip(field[::2], field[1::2], strict=True):
            assert first is not None
            column.append(add(stage, first, second) if second else first)
        bracket.append(tuple(column))
        field = [Slot(SlotType.WINNER, each) if isinstance(each, int) else each for each in column]
    return tuple(bracket)
