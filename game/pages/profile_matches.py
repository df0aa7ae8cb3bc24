"""A player's matches as the profile lists them, a page at a time."""

from dataclasses import dataclass
from datetime import date
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from game.rules import side_of
from game.rules.engine import chicas_won
from game.tables.kinds import KINDS, Kind, get_kind_keys
from game.tables.models import Match, MatchEnding, Seat, SeatQuerySet, Status
from game.tables.scenes.seats import get_seat_names
from game.tables.table import build_occupants, load_notes, load_snapshot
from game.words.names import with_article
from game.words.seat_events import SeatEventType

PLAYING_PER_PAGE = 3
FINISHED_PER_PAGE = 6
# The endings that the score alone does not explain.
_ENDINGS = {
    MatchEnding.FOUR_OF_A_KIND: _("by four of a kind"),
    MatchEnding.FOUR_CAIDAS: _("by four caídas running"),
    MatchEnding.RESIGNATION: _("by resignation"),
    MatchEnding.TIME: _("on time"),
    MatchEnding.ABANDONED: _("abandoned"),
}

_WALKING_OUT = (SeatEventType.LEFT, SeatEventType.OUT_OF_TIME)

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class ProfileMatch:
    """A match, from the player's own seat."""

    #: From `Seat.objects.played_by`.
    seat: Seat
    player_id: UUID

    @property
    def left(self) -> bool:
        return bool(self.seat.left)  # type: ignore[attr-defined]

    @property
    def took_over(self) -> bool:
        """The seat was someone else's until they left."""
        return self.seat.player_id != self.player_id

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
        return self.match.winner == side_of(self.seat.number) and not self.left

    @property
    def absences(self) -> list[str]:
        """Notes on the parts that the player did not play, and on anyone who left."""
        notes, own = load_notes(self.match), self.seat.number
        mine = {note.type for note in notes if note.seat == own}
        walked = any(n.seat != own and n.type in _WALKING_OUT for n in notes)
        was_borrowed = any(w.seat == own and not w.took_over for w in self.match.get_watchers())
        facts = [
            (self.left and self.match.resigned != own, _("you left")),
            (self.seat.timeouts, _("your time ran out")),
            (mine & {SeatEventType.COVERED, SeatEventType.STALLED}, _("a stand-in played for you")),
            (was_borrowed or SeatEventType.BORROWED in mine, _("partly on another device")),
            (
                SeatEventType.TOOK_SEAT in mine and not self.seat.gave_up,
                _("you took over from a bot"),
            ),
            (self.took_over, _("you took over a seat")),
            (walked, _("someone left")),
        ]
        return [str(text) for is_so, text in facts if is_so]

    @property
    def partner(self) -> str:
        """In a four-seat match, the partner's name as it stands in the middle of a sentence."""
        return with_article(self.others[1][0])

    @property
    def is_open(self) -> bool:
        return self.match.status == Status.FINISHED or self.kind.can_view(
            self.match, self.player_id
        )

    @property
    def how(self) -> str:
        """How it ended, where the score does not say."""
        return str(_ENDINGS.get(MatchEnding(self.match.ending), "")) if self.match.ending else ""

    @property
    def chicas(self) -> tuple[int, int] | None:
        """The chicas won by each side, if the match was for several and one was finished."""
        snapshot = load_snapshot(self.match) if self.match.ruleset.chicas_to_win > 1 else None
        return chicas_won(snapshot.state.chicas) if snapshot and snapshot.state.chicas else None

    @property
    def scores(self) -> tuple[int, int]:
        """The player's side first: in `chicas`, or else in points."""
        scores, side = self.chicas or self.match.scores, side_of(self.seat.number)
        return scores[side], scores[1 - side]

    @property
    def accuracy(self) -> int | None:
        review = getattr(self.match, "review", None)
        figure = review.accuracies[self.seat.number] if review and review.is_done else None
        return None if figure is None or self.took_over else round(figure)

    @property
    def others(self) -> list[tuple[str, int | None, int]]:
        """Every other seat's name, level and portrait, in the order of play from the player's."""
        occupants = build_occupants(list(self.match.seats.all()), self.match.get_watchers())
        names, size = get_seat_names(occupants), len(occupants)
        numbers = ((self.seat.number + step) % size for step in range(1, size))
        return [(names[n], occupants[n].level, occupants[n].portrait) for n in numbers]


@dataclass(frozen=True, slots=True)
class ListPage(Generic[T]):
    rows: list[T]
    number: int
    last: int


def paginate(rows: Any, number: int, size: int) -> ListPage[Any]:
    page = Paginator(rows, size).get_page(number)
    return ListPage(list(page), page.number, page.paginator.num_pages)


def counted_seats() -> SeatQuerySet:
    """The seats in matches that count towards the statistics."""
    kinds = get_kind_keys(lambda kind: kind.in_history)
    return Seat.objects.filter(
        finished_at__isnull=False, match__winner__isnull=False, match__kind__in=kinds
    )


def latest_matches(seats: SeatQuerySet, player_id: UUID, count: int) -> QuerySet[Seat]:
    """The player's last `count` of those finished seats, the newest first."""
    latest = seats.played_by(player_id, count).order_by("-finished_at", "-pk")
    return _with_matches(latest)[:count]


def in_progress(player_id: UUID, number: int) -> ListPage[ProfileMatch]:
    seats = Seat.objects.filter(finished_at=None).played_by(player_id).filter(Q(left=False))
    rows = _with_matches(seats.order_by("-match__updated_at", "-pk"))
    page = paginate(rows.prefetch_related("match__seats"), number, PLAYING_PER_PAGE)
    return ListPage([ProfileMatch(seat, player_id) for seat in page.rows], page.number, page.last)


def finished(player_id: UUID, number: int) -> ListPage[ProfileMatch]:
    over = Seat.objects.filter(finished_at__isnull=False)
    page = paginate(range(over.played_by(player_id).count()), number, FINISHED_PER_PAGE)
    seats = latest_matches(over, player_id, page.number * FINISHED_PER_PAGE)
    seats = seats.prefetch_related("match__seats")[(page.number - 1) * FINISHED_PER_PAGE :]
    return ListPage([ProfileMatch(seat, player_id) for seat in seats], page.number, page.last)


def _with_matches(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    return seats.select_related("match__review").defer("match__review__decisions")
