"""A circle's weekly time and its .ics file. The hour holds in its own zone, summer or winter."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import icalendar
from django.utils.translation import gettext as _

from .models import CircleSettings
from .timezones import vtimezone

LENGTH = timedelta(hours=2)
REMINDER = timedelta(minutes=15)


def next_time(settings: CircleSettings, now: datetime) -> datetime | None:
    """The start of the meeting in progress, or else of the next, in the circle's zone."""
    if settings.weekday is None or settings.time is None:
        return None
    zone = ZoneInfo(settings.zone)
    today = (now - LENGTH).astimezone(zone).date()
    days = (today + timedelta((settings.weekday - today.weekday()) % 7 + later) for later in (0, 7))
    starts = (datetime.combine(day, settings.time, zone) for day in days)
    return next(start for start in starts if start.astimezone(UTC) + LENGTH > now)


def calendar_file(
    settings: CircleSettings, start: datetime, link: str, host: str, now: datetime
) -> bytes:
    event = icalendar.Event()
    for name, value in {
        "uid": f"circle-{settings.circle_id}@{host}",
        "sequence": settings.revision,
        "dtstamp": now,
        "dtstart": start,
        "duration": LENGTH,
        "rrule": {"freq": "weekly"},
        "summary": f"Cuarenta: {settings.circle.name}",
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
    # From the year before, so that a change of the clocks comes before the first meeting.
    calendar.add_component(vtimezone(ZoneInfo(settings.zone), start.year - 1))
    calendar.add_component(event)
    return bytes(calendar.to_ical())
