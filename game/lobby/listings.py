"""The tables that the home page lists."""

from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from uuid import UUID

from django.conf import settings
from django.db.models import F, QuerySet

from game.players.permissions import kept_from
from game.players.profanity import is_obscene
from game.rules import side_of
from game.tables.kinds import KINDS
from game.tables.models import Match, Seat, Status, Watcher
from game.tables.scenes.seats import get_seat_names
from game.tables.table import Table, read_table

MAX_LISTED = 6


@dataclass(frozen=True, slots=True)
class Listing:
    table: Table
    names: tuple[str, ...]
    updated_at: datetime

    @property
    def free_seats(self) -> int:
        return sum(occupant.is_free for occupant in self.table.occupants)

    def seat_of(self, player_id: UUID) -> int | None:
        """Includes a seat that the player has lent, because opening the table returns it."""
        lent = self.table.get_lent_seat(player_id)
        return self.table.seat_of(player_id) if lent is None else lent

    def scores(self, player_id: UUID) -> tuple[int, int] | None:
        """The player's side first. None before the match starts."""
        if self.table.snapshot is None:
            return None
        scores, side = self.table.snapshot.state.scores, side_of(self.seat_of(player_id) or 0)
        return scores[side], scores[1 - side]

    def others(self, player_id: UUID) -> list[str]:
        own, occupants = self.seat_of(player_id), self.table.occupants
        return [name for n, name in enumerate(self.names) if n != own and not occupants[n].is_free]


def get_unfinished_matches(player_id: UUID) -> list[Listing]:
    own = Seat.objects.filter(player=player_id, finished_at=None, gave_up=False)
    borrowed = Watcher.objects.filter(player=player_id, holds=True).exclude(
        match__status=Status.FINISHED
    )
    mine = Match.objects.filter(
        pk__in=own.values("match").order_by().union(borrowed.values("match").order_by())
    )
    latest = mine.order_by("-updated_at")[:MAX_LISTED]
    open_to_them = (match.pk for match in latest if KINDS[match.kind].can_view(match, player_id))
    return build_listings(
        Match.objects.filter(pk__in=list(islice(open_to_them, 2))).order_by("-updated_at")
    )


def get_open_tables(player_id: UUID) -> list[Listing]:
    """Public tables with a free seat and a host who is present, which this player may join."""
    if settings.FAMILY_ONLY:
        return []
    waiting = Match.objects.filter(status=Status.WAITING, public=True)
    hosted = waiting.filter(seats__number=F("host"), seats__away_since=None)
    with_room = hosted.filter(seats__player=None, seats__level=None).exclude(
        seats__player=player_id
    )
    removed_from = Watcher.objects.filter(player=player_id, removed=True).values("match")
    allowed = with_room.exclude(seats__player__barred=True).exclude(pk__in=removed_from)
    found = build_listings(allowed.distinct().order_by("-pk")[: 2 * MAX_LISTED])
    unwanted = kept_from(player_id) if found else set()
    return [
        each
        for each in found
        if not any(s.player in unwanted or is_obscene(s.name) for s in each.table.occupants)
    ][:MAX_LISTED]


def build_listings(matches: QuerySet[Match]) -> list[Listing]:
    tables = [(read_table(match), match) for match in matches.prefetch_related("seats")]
    return [
        Listing(table, get_seat_names(table.occupants), match.updated_at) for table, match in tables
    ]
