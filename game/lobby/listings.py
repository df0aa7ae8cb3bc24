"""The tables that the home page lists."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import F, QuerySet

from game.tables.models import Match, Status
from game.tables.scenes.seats import seat_names
from game.tables.table import Table, table_of

SHOWN = 6


@dataclass(frozen=True, slots=True)
class Listing:
    table: Table
    names: tuple[str, ...]

    @property
    def free_seats(self) -> int:
        return sum(sitter.is_free for sitter in self.table.sitters)

    def others(self, guest: UUID) -> list[str]:
        seats = zip(self.names, self.table.sitters, strict=True)
        return [name for name, sitter in seats if not sitter.is_free and sitter.player != guest]


def unfinished_matches(guest: UUID) -> list[Listing]:
    mine = Match.objects.filter(seats__player=guest).exclude(status=Status.FINISHED)
    return _listed(mine.order_by("-updated_at")[:2])


def open_tables(guest: UUID) -> list[Listing]:
    """Public tables with a free seat, whose host is there."""
    waiting = Match.objects.filter(status=Status.WAITING, public=True)
    hosted = waiting.filter(seats__number=F("host"), seats__away_since=None)
    with_room = hosted.filter(seats__player=None, seats__level=None).exclude(seats__player=guest)
    return _listed(with_room.distinct().order_by("-pk")[:SHOWN])


def _listed(matches: QuerySet[Match]) -> list[Listing]:
    tables = [table_of(m, list(m.seats.all()), None) for m in matches.prefetch_related("seats")]
    return [Listing(table, seat_names(table.sitters)) for table in tables]
