from datetime import date, datetime
from pathlib import Path

# A Wednesday.
TODAY, NUMBER = date(2026, 12, 16), 16
NOON = datetime.fromisoformat("2026-12-16T12:00-05:00")
#: The environment of a `Server` that stands at NOON.
FROZEN = {
    "DJANGO_SETTINGS_MODULE": "tests.daily.frozen_settings",
    "PYTHONPATH": str(Path(__file__).parents[2]),
}
