"""The daily deal's date, which changes at midnight in Quito for everyone."""

from datetime import date, datetime, time, timedelta, timezone

from django.utils.timezone import now

# Ecuador keeps no summer time. A fixed offset needs no zone files, which differ between machines.
QUITO = timezone(timedelta(hours=-5))
FIRST_DAY = date(2026, 12, 1)
ONE_DAY = timedelta(days=1)


def today() -> date:
    """A machine whose clock is set before the first day plays that one."""
    return max(now().astimezone(QUITO).date(), FIRST_DAY)


def day_number(day: date) -> int:
    return (day - FIRST_DAY).days + 1


def seconds_left(day: date) -> int:
    """Until that day is over, rounded up."""
    midnight = datetime.combine(day + ONE_DAY, time(), QUITO)
    return max(0, -((now() - midnight) // timedelta(seconds=1)))


def week_containing(day: date) -> list[date]:
    """Monday to Sunday."""
    return [day + (offset - day.weekday()) * ONE_DAY for offset in range(7)]
