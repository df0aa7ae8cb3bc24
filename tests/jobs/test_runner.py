import threading

import pytest
from django.db import OperationalError

from game.jobs import runner


class Pauses(threading.Event):
    """Stands in for the runner's stop signal and for a job's alarm, and notes each wait."""

    def __init__(self):
        super().__init__()
        self.seconds = []

    def wait(self, seconds):
        self.seconds.append(seconds)


def pauses_between(*outcomes):
    pauses, left = Pauses(), list(outcomes)

    class Scripted(runner.Job):
        def step(self):
            outcome = left.pop(0)
            if not left:
                pauses.set()
            if isinstance(outcome, Exception):
                raise outcome
            return outcome

    job = Scripted()
    job.alarm = pauses
    runner.keep_running(job, pauses)
    return pauses.seconds


@pytest.mark.django_db(transaction=True)
def test_a_job_that_throws_neither_stops_nor_spins(caplog):
    bug = ValueError("a bug")
    assert pauses_between(*[bug] * 6, 60, bug, 60) == [0.5, 1, 2, 4, 8, 8, 60, 0.5, 60]
    assert "Scripted failed" in caplog.text and "a bug" in caplog.text


@pytest.mark.django_db(transaction=True)
def test_a_database_that_is_down_is_logged_without_a_traceback(caplog):
    pauses_between(OperationalError("refused"), 1)
    assert "waiting for the database: refused" in caplog.text and "Traceback" not in caplog.text
