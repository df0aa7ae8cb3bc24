import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import close_old_connections
from django.utils import timezone

from game.tables.jobs import turns
from game.tables.models import Match
from tests.harness.factories import deal, table


@pytest.fixture
def take_turns(transactional_db, monkeypatch):
    """Runs a step of the turns job as that many workers would, all at once."""
    monkeypatch.setattr(turns.pools.TURNS, "start", lambda: None)
    monkeypatch.setattr(turns, "think", lambda view, level: view.legal_plays()[0].move)

    started = []
    monkeypatch.setattr(
        turns,
        "ThreadPoolExecutor",
        lambda *a, **k: started.append(ThreadPoolExecutor(*a, **k)) or started[-1],
    )

    def step(job):
        job.step()
        close_old_connections()

    def run(workers):
        threads = [threading.Thread(target=step, args=[turns.TurnsJob()]) for _ in range(workers)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        for pool in started:
            pool.shutdown()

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
