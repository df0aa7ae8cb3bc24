"""One player's days, from one query: streaks, the calendar, and the home page's door."""

from calendar import Calendar
from dataclasses import dataclass
from datetime import date
from uuid import UUID

from django.db.models import F

from . import clock
from .models import Attempt


@dataclass(frozen=True, slots=True)
class Square:
    """A day of the calendar. Its `margin` is the counted attempt's, or else the last practice's."""

    day: date
    is_open: bool
    is_today: bool
    has_begun: bool = False
    counted: bool = False
    margin: int | None = None

    @property
    def number(self) -> int:
        return clock.number_of(self.day)

    @property
    def keeps_streak(self) -> bool:
        return self.counted and self.margin is not None


@dataclass(frozen=True, slots=True)
class History:
    today: date
    squares: dict[date, Square]

    def on(self, day: date) -> Square:
        is_open = clock.FIRST_DAY <= day <= self.today
        return self.squares.get(day) or Square(day, is_open, day == self.today)

    @property
    def played(self) -> int:
        return sum(square.keeps_streak for square in self.squares.values())

    @property
    def won(self) -> int:
        return sum(each.counted and (each.margin or 0) > 0 for each in self.squares.values())

    @property
    def streak(self) -> int:
        """Days running, won or lost. It stands until today is over."""
        runs = self._runs()
        return runs.get(self.today) or runs.get(self.today - clock.ONE_DAY, 0)

    @property
    def best_streak(self) -> int:
        return max(self._runs().values(), default=0)

    @property
    def left_open(self) -> Square | None:
        """The latest counted attempt of an earlier day that can still be finished."""
        earlier = (each for each in reversed(self.squares.values()) if not each.is_today)
        return next((each for each in earlier if each.counted and each.margin is None), None)

    def last_week(self) -> list[Square]:
        return [self.on(self.today - back * clock.ONE_DAY) for back in range(6, -1, -1)]

    def month(self, first: date) -> list[list[Square | None]]:
        weeks = Calendar().monthdatescalendar(first.year, first.month)
        return [[self.on(day) if day.month == first.month else None for day in w] for w in weeks]

    def _runs(self) -> dict[date, int]:
        runs: dict[date, int] = {}
        for day, square in self.squares.items():
            if square.keeps_streak:
                runs[day] = runs.get(day - clock.ONE_DAY, 0) + 1
        return runs


def history_of(player_id: UUID) -> History:
    today = clock.today()
    # The last row of each day is the one that shows.
    rows = Attempt.objects.filter(player=player_id, day__lte=today).order_by(
        "day", "counted", F("finished_at").asc(nulls_first=True)
    )
    squares = {
        day: Square(day, True, day == today, True, counted, margin)
        for day, counted, margin in rows.values_list("day", "counted", "margin")
    }
    return History(today, squares)
