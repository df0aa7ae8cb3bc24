"""A circle's weekly time. It keeps its hour in its own zone, across summer time."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import icalendar
from django.utils.translation import gettext as _

from .models import Custom

LENGTH = timedelta(hours=2)
REMINDER = timedelta(minutes=15)


def next_time(custom: Custom, now: datetime) -> datetime | None:
    """The gathering that is under way, or else the next, in the circle's zone."""
    if custom.weekday is None or custom.time is None:
        return None
    zone = ZoneInfo(custom.zone)
    today = (now - LENGTH).astimezone(zone).date()
    days = (today + timedelta((custom.weekday - today.weekday()) % 7 + later) for later in (0, 7))
    starts = (datetime.combine(day, custom.time, zone) for day in days)
    return next(start for start in starts if start.astimezone(UTC) + LENGTH > now)


def calendar_file(custom: Custom, start: datetime, link: str, host: str, now: datetime) -> bytes:
    event = icalendar.Event()
    for name, value in {
        "uid": f"circle-{custom.circle_id}@{host}",
        "sequence": custom.revision,
        "dtstamp": now,
        "dtstart": start,
        "duration": LENGTH,
        "rrule": {"freq": "weekly"},
        "summary": f"Cuarenta: {custom.circle.name}",
        "description": _("Come and play Cuarenta with me:") + f" {link}",
        "url": link,
    }.items():
        event.add(name, value)
    alarm = icalendar.Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("trigger", -REMINDER)
    alarm.add("description", event["summary"])
    event.add_component(alarm)
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Cuarenta//Circle//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    calendar.add_missing_timezones(first_date=start.date().replace(month=1, day=1))
    return bytes(calendar.to_ical())
