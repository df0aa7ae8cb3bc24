from datetime import datetime, timedelta
from io import StringIO
from zoneinfo import ZoneInfo

import pytest
from dateutil.tz import tzical

from game.circles.timezones import vtimezone

YEARLY = ["Europe/Madrid", "America/New_York", "America/Santiago", "Australia/Lord_Howe"]
YEARLY += ["Asia/Jerusalem", "Europe/Dublin"]


@pytest.mark.parametrize("name", [*YEARLY, "America/Guayaquil", "Africa/Casablanca", "UTC"])
def test_a_second_parser_finds_the_right_hour_every_week_for_twenty_years(name):
    text = vtimezone(ZoneInfo(name), 2025).to_ical().decode()
    assert "RDATE" not in text
    assert text.count("RRULE") == (2 if name in YEARLY else 0)
    parsed = tzical(StringIO(text)).get()
    for week in range(20 * 52):
        sunday = datetime(2026, 1, 4, 18, 30) + timedelta(weeks=week)
        assert parsed.utcoffset(sunday) == ZoneInfo(name).utcoffset(sunday), sunday
