from datetime import datetime

import pytest

from game.daily import clock
from tests.daily.moments import NOON


@pytest.fixture(autouse=True)
def travel(monkeypatch, settings):
    """Stops the daily deal's clock at NOON. `travel(moment)` moves it."""
    settings.DAILY_KEY = ""

    def to(moment):
        moment = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
        monkeypatch.setattr(clock, "now", lambda: moment)

    to(NOON)
    return to
