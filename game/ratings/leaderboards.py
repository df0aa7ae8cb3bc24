"""Leaderboards, and the history of a rating. Each is a fixed number of indexed queries."""

from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from game.rules import side_of
from game.tables.participants import Occupant
from game.tables.scenes.seats import get_seat_names

from .models import Rating, RatingChange
from .scale import ESTABLISHED, SCALES

SHOWN = 50
CHARTED = 40
ACTIVE = timedelta(days=30)
AGAINST_PEOPLE = 5


def leaderboard(seats: int) -> list[Rating]:
    listed = Rating.objects.filter(
        seats=seats,
        listed=True,
        matches__gte=ESTABLISHED,
        against_people__gte=AGAINST_PEOPLE,
        played_at__gt=timezone.now() - ACTIVE,
        player__barred=False,
        player__account__hidden=False,
    )
    best = listed.order_by("-rating").select_related("player__account__user")[:SHOWN]
    return [rating for rating in best if rating.player.account.has_public_profile]


@dataclass(frozen=True, slots=True)
class RatingHistory:
    rating: Rating
    #: The most recent changes, oldest first.
    changes: list[RatingChange]

    @property
    def level(self) -> int:
        return SCALES[self.rating.seats].nearest_level(self.rating.rating)

    @property
    def line(self) -> list[float]:
        return (
            [self.changes[0].before, *(each.after for each in self.changes)] if self.changes else []
        )

    @property
    def marks(self) -> dict[int, int]:
        """The levels that a chart of `line` shows, with their ratings."""
        levels = dict(enumerate(SCALES[self.rating.seats].levels, 1))
        return {n: at for n, at in levels.items() if min(self.line) - 70 < at < max(self.line) + 70}


def standings(player_id: UUID) -> list[RatingHistory]:
    """For two seats, and for pairs."""
    return [
        RatingHistory(
            row, list(row.changes.order_by("-pk")[:CHARTED])[::-1] if row.played_at else []
        )
        for row in Rating.objects.for_player(player_id).values()
    ]


def latest_matches(player_id: UUID) -> list[tuple[RatingChange, list[str]]]:
    """Each rating change with the rivals' names."""
    changes = (
        RatingChange.objects.filter(rating__player=player_id)
        .select_related("match")
        .order_by("-pk")
    )
    found = []
    for change in changes.defer("match__snapshot").prefetch_related("match__seats")[:20]:
        names = get_seat_names([Occupant.from_seat(seat) for seat in change.match.seats.all()])
        found.append((change, list(names[1 - side_of(change.seat) :: 2])))
    return found
