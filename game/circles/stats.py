"""Wins and losses at a circle's table. A match counts if there was a person on each side."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import cast
from uuid import UUID

from django.core.cache import cache
from django.db.models import Count, Max

from game.rules import side_of
from game.tables.models import Match
from game.tables.table import Table

from .kinds import CircleKind
from .models import Circle, CircleMatch

MAX_ROWS = 12
CACHE_SECONDS = 3600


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


def save_ending(match: Match, table: Table) -> None:
    if match.kind == CircleKind.key and table.snapshot:
        sides = [1 - chica.winner for chica in table.snapshot.state.chicas if chica.zapatero]
        CircleMatch.objects.filter(match=match).update(
            zapateros=sides, finished_at=match.finished_at
        )


def get_stats(circle: Circle, names: Mapping[UUID, str]) -> CircleStats:
    """Only the players in `names` are listed. Cached until a match ends or a member changes."""
    ended = circle.matches.aggregate(Count("finished_at"), Max("finished_at"))
    key, version = f"circle-stats:{circle.code}", (ended, dict(names))
    cached_version, stats = cache.get(key, (None, None))
    if cached_version != version:
        stats = _count(circle, names)
        cache.set(key, (version, stats), CACHE_SECONDS)
    return cast(CircleStats, stats)


def _count(circle: Circle, names: Mapping[UUID, str]) -> CircleStats:
    matches = Match.objects.filter(circle_match__circle=circle, winner__isnull=False)
    rows = list(matches.values_list("pk", "winner", "circle_match__zapateros"))
    participants = matches.participants()
    lines: dict[str, dict[tuple[UUID, ...], StatsRow]] = defaultdict(lambda: defaultdict(StatsRow))
    for match_id, winner, zapateros in rows:
        people = participants.get(match_id, [])
        if len({side_of(each.seat) for each in people}) < 2:
            continue
        members = [
            (each.seat, each.player_id, side_of(each.seat) == winner and not each.left)
            for each in people
            if each.player_id and each.player_id in names
        ]
        for seat, who, has_won in members:
            lines["people"][who,].add(has_won, zapateros.count(side_of(seat)))
        for (seat, one, has_won), (its_seat, other, it_won) in product(members, members):
            if side_of(seat) != side_of(its_seat):
                if has_won:
                    lines["duels"][one, other].add(True)
                    lines["duels"][other, one].add(False)
            elif seat != its_seat and one < other:
                lines["pairs"][one, other].add(has_won and it_won, zapateros.count(side_of(seat)))

    def ranked(which: str) -> list[StatsRow]:
        for key, line in lines[which].items():
            line.names = tuple(names[player] for player in key)
        return sorted(lines[which].values(), key=lambda line: (-line.won, line.lost, line.names))

    ahead = [d for d in ranked("duels") if (d.won, d.names[::-1]) > (d.lost, d.names)]
    return CircleStats(ranked("people"), ranked("pairs")[:MAX_ROWS], ahead[:MAX_ROWS])
