from concurrent.futures import wait
from datetime import timedelta

import pytest
from django.utils import timezone

from game.notifications.push.jobs import SendPushJob
from game.notifications.push.queue import PAGE_GRACE
from tests.harness.push_service import PushService


class Clock:
    """Django's clock, which a test can move forward."""

    def __init__(self):
        self._real, self._ahead = timezone.now, timedelta()

    def now(self):
        return self._real() + self._ahead

    def let_pass(self, **duration):
        self._ahead += timedelta(**duration)

    def go_to(self, moment):
        self._ahead = moment - self._real()


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(timezone, "now", (clock := Clock()).now)
    return clock


@pytest.fixture
def service(settings):
    with PushService() as running:
        settings.PUSH_ORIGINS = [running.origin]
        yield running


@pytest.fixture
def subscribe(service):
    """Turns push on in a browser, and returns the inbox that gets its messages."""

    def subscribe(browser, inbox=None, **form):
        inbox = inbox or service.new_inbox()
        assert browser.post("/push/subscribe/", inbox.form | form).status_code == 200
        return inbox

    return subscribe


@pytest.fixture(scope="session")
def _client():
    return SendPushJob().client


@pytest.fixture
def job(_client):
    job = SendPushJob()
    job.client = _client
    return job


@pytest.fixture
def deliver(job, clock):
    """Lets a page's grace pass, or else `duration`, and sends all that is then due."""

    def deliver(**duration):
        clock.let_pass(**duration or {"seconds": PAGE_GRACE.total_seconds()})
        while job.step() == 0 or job.in_flight:
            assert not wait([each.reply for each in job.in_flight.values()], 20).not_done

    return deliver
