"""One player's streaks and calendar, from one query."""

from calendar import Calendar
from dataclasses import dataclass
from datetime import date
from uuid import UUID

from django.db.models import F

from . import clock
from .models import Attempt


@dataclass(frozen=True, slots=True)
class CalendarDay:
    """A day of the calendar. Its `margin` is the counted attempt's, or else the last practice's."""

    day: date
    is_open: bool
    is_today: bool
    has_begun: bool = False
    counted: bool = False
    margin: int | None = None

    @property
    def number(self) -> int:
        return clock.day_number(self.day)

    @property
    def keeps_streak(self) -> bool:
        return self.counted and self.margin is not None


@dataclass(frozen=True, slots=True)
class DailyHistory:
    today: date
    squares: dict[date, CalendarDay]

    def on(self, day: date) -> CalendarDay:
        is_open = clock.FIRST_DAY <= day <= self.today
        return self.squares.get(day) or CalendarDay(day, is_open, day == self.today)

    @property
    def played(self) -> int:
        return sum(square.keeps_streak for square in self.squares.values())

    @property
    def won(self) -> int:
        return sum(each.counted and (each.margin or 0) > 0 for each in self.squares.values())

    @property
    def streak(self) -> int:
        """Consecutive days played, won or lost. Yesterday's streak holds until today is over."""
        runs = self._runs()
        return runs.get(self.today) or runs.get(self.today - clock.ONE_DAY, 0)

    @property
    def best_streak(self) -> int:
        return max(self._runs().values(), default=0)

    @property
    def left_open(self) -> CalendarDay | None:
        """The latest counted attempt of an earlier day that can still be finished."""
        earlier = (each for each in reversed(self.squares.values()) if not each.is_today)
        return next((each for each in earlier if each.counted and each.margin is None), None)

    def last_week(self) -> list[CalendarDay]:
        return [self.on(self.today - back * clock.ONE_DAY) for back in range(6, -1, -1)]

    def month(self, first: date) -> list[list[CalendarDay | None]]:
        weeks = Calendar().monthdatescalendar(first.year, first.month)
        return [[self.on(day) if day.month == first.month else None for day in w] for w in weeks]

    def _runs(self) -> dict[date, int]:
        runs: dict[date, int] = {}
        for day, square in self.squares.items():
            if square.keeps_streak:
                runs[day] = runs.get(day - clock.ONE_DAY, 0) + 1
        return runs


def get_history(player_id: UUID) -> DailyHistory:
    today = clock.today()
    # Ordered so that the row to show is the last of its day.
    rows = Attempt.objects.filter(player=player_id, day__lte=today).order_by(
        "day", "counted", F("finished_at").asc(nulls_first=True)
    )
    squares = {
        day: CalendarDay(day, True, day == today, True, counted, margin)
        for day, counted, margin in rows.values_list("day", "counted", "margin")
    }
    return DailyHistory(today, squares)
