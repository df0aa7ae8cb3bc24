"""One player's streaks and calendar, from one query."""

from calendar import Calendar
from dataclasses import dataclass
from datetime import date
from functools import cached_property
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


@dataclass(frozen=True)
class DailyHistory:
    today: date
    #: For each day that was begun, in order: whether it is counted, and its margin.
    results: dict[date, tuple[bool, int | None]]

    def on(self, day: date) -> CalendarDay:
        if result := self.results.get(day):
            return CalendarDay(day, True, day == self.today, True, *result)
        return CalendarDay(day, clock.FIRST_DAY <= day <= self.today, day == self.today)

    @property
    def played(self) -> int:
        return len(self._runs)

    @property
    def won(self) -> int:
        return sum(counted and (margin or 0) > 0 for counted, margin in self.results.values())

    @property
    def streak(self) -> int:
        """Consecutive days played, won or lost. Yesterday's streak holds until today is over."""
        runs = self._runs
        return runs.get(self.today) or runs.get(self.today - clock.ONE_DAY, 0)

    @property
    def best_streak(self) -> int:
        return max(self._runs.values(), default=0)

    @property
    def left_open(self) -> CalendarDay | None:
        """The latest counted attempt of an earlier day that can still be finished."""
        begun = [day for day, result in self.results.items() if result == (True, None)]
        return next((self.on(day) for day in reversed(begun) if day != self.today), None)

    def last_week(self) -> list[CalendarDay]:
        return [self.on(self.today - back * clock.ONE_DAY) for back in range(6, -1, -1)]

    def month(self, first: date) -> list[list[CalendarDay | None]]:
        weeks = Calendar().monthdatescalendar(first.year, first.month)
        return [[self.on(day) if day.month == first.month else None for day in w] for w in weeks]

    @cached_property
    def _runs(self) -> dict[date, int]:
        """For each day that kept the streak, the streak on that day."""
        runs: dict[date, int] = {}
        for day, (counted, margin) in self.results.items():
            if counted and margin is not None:
                runs[day] = runs.get(day - clock.ONE_DAY, 0) + 1
        return runs


def get_history(player_id: UUID) -> DailyHistory:
    today = clock.today()
    # Ordered so that the row to show is the last of its day.
    rows = Attempt.objects.filter(player=player_id, day__lte=today).order_by(
        "day", "counted", F("finished_at").asc(nulls_first=True)
    )
    results = rows.values_list("day", "counted", "margin")
    return DailyHistory(today, {day: (counted, margin) for day, counted, margin in results})
