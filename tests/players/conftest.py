import pytest

from game.daily import clock
from tests.daily.moments import NOON


@pytest.fixture(autouse=True)
def _stopped_clocks(monkeypatch):
    """So that no test straddles two days of the daily deal, or two windows of a limit."""
    monkeypatch.setattr(clock, "now", lambda: NOON)
    monkeypatch.setattr("game.players.limits.time", type("Stopped", (), {"time": lambda: 1e9}))
