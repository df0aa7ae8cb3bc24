import threading

import pytest
from django.db import OperationalError
from django.utils import timezone

from game.tables.jobs import runner, turns
from game.tables.models import Match
from tests.cast import deal, table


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


@pytest.fixture
def take_turns(transactional_db, monkeypatch):
    """Runs a step of the turns job as that many workers would, all at once."""
    monkeypatch.setattr(turns.pools.TURNS, "start", lambda: None)
    monkeypatch.setattr(turns, "think", lambda view, level: view.legal_plays()[0].move)

    def step(job):
        job.step()
        job._threads.shutdown()
        runner.close_old_connections()

    def run(workers):
        threads = [threading.Thread(target=step, args=[turns.Turns()]) for _ in range(workers)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()

    return run


def test_a_bot_moves_once_however_many_workers_see_that_it_is_due(take_turns, ana):
    code = deal(1, ana)
    take_turns(workers=4)
    assert table(code).ply == Match.objects.get().moves.count() == 1


def test_a_turn_that_throws_waits_for_its_lease_and_delays_no_other(take_turns, ana, monkeypatch):
    broken, sound, act = deal(1, ana), deal(1, ana), turns.act
    monkeypatch.setattr(turns, "act", lambda match: 1 / 0 if match.code == broken else act(match))
    take_turns(workers=1)
    assert (table(broken).ply, table(sound).ply) == (0, 1)
    assert Match.objects.get(code=broken).due_at > timezone.now()
