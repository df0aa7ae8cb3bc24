from datetime import datetime

import pytest

from game.daily import clock


@pytest.fixture(autouse=True)
def travel(monkeypatch, settings):
    """The daily deal's clock stands at NOON. `travel(moment)` moves it."""
    settings.DAILY_KEY = ""

    def to(moment):
        moment = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
        monkeypatch.setattr(clock, "now", lambda: moment)

    return to
