"""A player's matches as the profile lists them, a page at a time."""

from dataclasses import dataclass
from datetime import date
from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.utils import timezone

from game.rules import side_of
from game.rules.engine import chicas_won
from game.tables.kinds import KINDS, Kind, kinds_that
from game.tables.models import Match, Seat, Status
from game.tables.scenes.seats import seat_names
from game.tables.table import Sitter, snapshot_of

PLAYING_A_PAGE = 5
FINISHED_A_PAGE = 10


@dataclass(frozen=True, slots=True)
class Played:
    """A match, from the player's own seat."""

    seat: Seat

    @property
    def match(self) -> Match:
        return self.seat.match

    @property
    def kind(self) -> Kind:
        return KINDS[self.match.kind]

    @property
    def day(self) -> date:
        return timezone.localdate(self.match.finished_at or self.match.updated_at)

    @property
    def won(self) -> bool:
        return self.match.winner == side_of(self.seat.number)

    @property
    def scores(self) -> tuple[int, int]:
        """The player's side first: in points or, if the match was of several, in chicas."""
        match, side = self.match, side_of(self.seat.number)
        scores = match.scores
        snapshot = snapshot_of(match) if match.ruleset.chicas_to_win > 1 else None
        if snapshot and snapshot.state.chicas:
            scores = chicas_won(snapshot.state.chicas)
        return scores[side], scores[1 - side]

    @property
    def accuracy(self) -> int | None:
        review = getattr(self.match, "review", None)
        figure = review.accuracies[self.seat.number] if review and review.is_done else None
        return None if figure is None else round(figure)

    @property
    def others(self) -> list[tuple[str, int | None, int]]:
        """Every other seat's name, level and portrait, in the order of play from the player's."""
        sitters = [Sitter.on(seat) for seat in self.match.seats.all()]
        names, size = seat_names(sitters), len(sitters)
        numbers = ((self.seat.number + step) % size for step in range(1, size))
        return [(names[n], sitters[n].level, sitters[n].portrait) for n in numbers]


@dataclass(frozen=True, slots=True)
class Page:
    matches: list[Played]
    number: int
    last: int


def own_seats(guest: UUID) -> QuerySet[Seat]:
    seats = Seat.objects.filter(player=guest).select_related("match__review")
    return seats.defer("match__review__decisions")


def counted_seats(guest: UUID) -> QuerySet[Seat]:
    """Those that the statistics are made of."""
    finished = own_seats(guest).filter(match__status=Status.FINISHED)
    return finished.filter(match__kind__in=kinds_that(lambda kind: kind.counts))


def in_progress(guest: UUID, number: int) -> Page:
    seats = own_seats(guest).exclude(match__status=Status.FINISHED)
    return _page(seats.order_by("-match__updated_at", "-pk"), number, PLAYING_A_PAGE)


def finished(guest: UUID, number: int) -> Page:
    seats = own_seats(guest).filter(match__status=Status.FINISHED)
    return _page(seats.order_by("-match__finished_at", "-pk"), number, FINISHED_A_PAGE)


def _page(seats: QuerySet[Seat], number: int, size: int) -> Page:
    page = Paginator(seats.prefetch_related("match__seats"), size).get_page(number)
    return Page([Played(seat) for seat in page], page.number, page.paginator.num_pages)
