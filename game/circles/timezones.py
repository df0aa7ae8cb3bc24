"""Writes a time zone as an iCalendar VTIMEZONE with yearly rules, the form that all programs read.

The `icalendar` library writes lists of dates, of which some programs read only the first.
"""

from calendar import monthrange
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

import icalendar

#: The calendar repeats after this many years, so a rule that fits them all fits for ever.
YEARS = 28
_WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_WEEK, _STEP = timedelta(weeks=1), timedelta(minutes=15)


def vtimezone(zone: ZoneInfo, first_year: int) -> icalendar.Timezone:
    start = datetime(first_year, 1, 1, tzinfo=UTC)
    changes: dict[tuple[timedelta, timedelta], list[datetime]] = defaultdict(list)
    for moment in _offset_changes(zone, start):
        before = _offset(zone, moment - _STEP)
        changes[before, _offset(zone, moment)].append((moment + before).replace(tzinfo=None))
    component = icalendar.Timezone(tzid=zone.key)
    if not changes:
        fixed = _offset(zone, start)
        component.add_component(_observance(fixed, fixed, datetime(1970, 1, 1)))
    for (before, after), times in changes.items():
        # A zone that follows no yearly rule, such as Morocco's, gets a part for each change.
        rule = _yearly_rule(times)
        for time in times[:1] if rule else times:
            component.add_component(_observance(before, after, time, rule))
    return component


def _offset(zone: ZoneInfo, moment: datetime) -> timedelta:
    return moment.astimezone(zone).utcoffset() or timedelta()


def _offset_changes(zone: ZoneInfo, start: datetime) -> Iterator[datetime]:
    for week in range(YEARS * 53):
        moment = start + week * _WEEK
        if (before := _offset(zone, moment)) != _offset(zone, moment + _WEEK):
            while _offset(zone, moment) == before:
                moment += _STEP
            yield moment


def _yearly_rule(times: list[datetime]) -> dict[str, Any] | None:
    """The RRULE for changes that fall on one weekday and hour, in the same week of every year."""
    first, days = times[0], sorted({time.day for time in times})
    is_yearly = [time.year - first.year for time in times] == list(range(max(YEARS, len(times))))
    if not is_yearly or len({(t.month, t.weekday(), t.time()) for t in times}) > 1:
        return None
    rule, weekday = {"freq": "yearly", "bymonth": first.month}, _WEEKDAYS[first.weekday()]
    if all(time.day + 7 > monthrange(time.year, time.month)[1] for time in times):
        return rule | {"byday": f"-1{weekday}"}
    if len({(day - 1) // 7 for day in days}) == 1:
        return rule | {"byday": f"{(first.day + 6) // 7}{weekday}"}
    return rule | {"byday": weekday, "bymonthday": days} if days[-1] - days[0] == 6 else None


def _observance(
    before: timedelta, after: timedelta, start: datetime, rule: dict[str, Any] | None = None
) -> icalendar.Component:
    part = icalendar.TimezoneDaylight() if after > before else icalendar.TimezoneStandard()
    values = {"dtstart": start, "tzoffsetfrom": before, "tzoffsetto": after, "rrule": rule}
    for name, value in values.items():
        if value is not None:
            part.add(name, value)
    return part
