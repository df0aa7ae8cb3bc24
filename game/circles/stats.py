"""Wins and losses at a circle's table. A match counts if there was a person on each side."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby, product
from uuid import UUID

from game.rules import side_of
from game.tables.models import Match, Seat
from game.tables.table import Table

from .kinds import CircleKind
from .models import Circle, CircleMatch

MAX_ROWS = 12


@dataclass(slots=True)
class StatsRow:
    names: tuple[str, ...] = ()
    won: int = 0
    lost: int = 0
    zapateros: int = 0

    def add(self, has_won: bool, zapateros: int = 0) -> None:
        self.won, self.lost = self.won + has_won, self.lost + (not has_won)
        self.zapateros += zapateros


@dataclass(frozen=True, slots=True)
class CircleStats:
    people: list[StatsRow]
    pairs: list[StatsRow]
    #: Head to head: the wins and losses of the first name, who is level or ahead.
    duels: list[StatsRow]


def save_zapateros(match: Match, table: Table) -> None:
    if match.kind == CircleKind.key and table.snapshot:
        sides = [1 - chica.winner for chica in table.snapshot.state.chicas if chica.zapatero]
        CircleMatch.objects.filter(match=match).update(zapateros=sides)


def get_stats(circle: Circle, names: Mapping[UUID, str]) -> CircleStats:
    """Only the players in `names` are listed."""
    seats = Seat.objects.filter(match__circle_match__circle=circle, match__winner__isnull=False)
    rows = (
        seats.filter(level=None)
        .order_by("match", "number")
        .values_list(
            "match",
            "match__winner",
            "match__circle_match__zapateros",
            "number",
            "player",
            "gave_up",
        )
    )
    lines: dict[str, dict[tuple[UUID, ...], StatsRow]] = defaultdict(lambda: defaultdict(StatsRow))
    for (_, winner, zapateros), group in groupby(rows, lambda row: row[:3]):
        people = [(side_of(number), player, left) for *_, number, player, left in group]
        if len({side for side, _, _ in people}) < 2:
            continue
        members = [
            (side, who, side == winner and not left) for side, who, left in people if who in names
        ]
        for side, who, has_won in members:
            lines["people"][who,].add(has_won, zapateros.count(side))
        for (side, one, has_won), (its_side, other, it_won) in product(members, members):
            if side == its_side and one < other:
                lines["pairs"][one, other].add(has_won and it_won, zapateros.count(side))
            elif side != its_side and has_won:
                lines["duels"][one, other].add(True)
                lines["duels"][other, one].add(False)

    def ranked(which: str) -> list[StatsRow]:
        for key, line in lines[which].items():
            line.names = tuple(names[player] for player in key)
        return sorted(lines[which].values(), key=lambda line: (-line.won, line.lost, line.names))

    ahead = [d for d in ranked("duels") if (d.won, d.names[::-1]) > (d.lost, d.names)]
    return CircleStats(ranked("people"), ranked("pairs")[:MAX_ROWS], ahead[:MAX_ROWS])
