"""Whom a player has blocked, and where they met, since many have no name."""

from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from game.players.models import Block
from game.tables.models import Match, Seat
from game.tables.participants import Occupant
from game.tables.scenes.seats import get_seat_names


@dataclass(frozen=True, slots=True)
class Blocked:
    key: int
    #: As their table called them, where no two read alike.
    name: str
    match: Match | None = None

    @property
    def is_recent(self) -> bool:
        return bool(self.match and timezone.now() - self.match.updated_at < timedelta(minutes=1))


def blocked_by(player_id: UUID) -> list[Blocked]:
    """The latest first."""
    # Only under the name that was blocked: a profile must not give away who a guest was.
    met = Seat.objects.filter(
        player=OuterRef("other"),
        name=OuterRef("name"),
        match__public=True,
        match__seats__player=player_id,
    )
    blocks = Block.objects.filter(player=player_id).order_by("-pk")
    rows = list(
        blocks.annotate(seat=Subquery(met.order_by("-match").values("pk")[:1])).values_list(
            "pk", "name", "seat"
        )
    )
    tables = Seat.objects.select_related("match").defer("match__snapshot")
    seats = tables.prefetch_related("match__seats").in_bulk([seat for *_, seat in rows if seat])
    return [
        _met_at(key, seats[seat]) if seat in seats else Blocked(key, name)
        for key, name, seat in rows
    ]


def _met_at(key: int, seat: Seat) -> Blocked:
    names = get_seat_names([Occupant.from_seat(each) for each in seat.match.seats.all()])
    return Blocked(key, names[seat.number], seat.match)
