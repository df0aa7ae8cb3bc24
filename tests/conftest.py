import os
from random import Random

import pytest
from django.core.cache import cache
from django.utils import translation
from hypothesis import settings

from game.daily import clock
from game.tables.services import creation
from tests.daily.moments import NOON
from tests.harness.factories import PlayerClient
from tests.harness.server import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _clean_slate():
    translation.activate("en")
    cache.clear()


@pytest.fixture(autouse=True)
def _seeded_deals(monkeypatch):
    """By chance, about one table in 500 would be won by four of a kind before its first move."""
    lot = Random(40)
    monkeypatch.setattr(creation, "new_seed", lambda: lot.randbytes(32).hex())
    monkeypatch.setattr(creation, "randbelow", lot.randrange)


@pytest.fixture(autouse=True)
def _stopped_clock(monkeypatch):
    """No test depends on the day's cards, or straddles midnight."""
    monkeypatch.setattr(clock, "now", lambda: NOON)


@pytest.fixture
def ana(db):
    return PlayerClient("Ana")


@pytest.fixture
def luis(db):
    return PlayerClient("Luis")


@pytest.fixture
def rosa(db):
    return PlayerClient("Rosa")


@pytest.fixture
def pepe(db):
    return PlayerClient("Pepe")


@pytest.fixture(scope="session")
def server():
    """A real `cuarenta serve`, shared by the tests that do not stop it."""
    with Server() as running:
        yield running


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = (
            "failed",
            f"Skipped in CI: {report.longrepr}",
        )
    return report
