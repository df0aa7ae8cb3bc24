from datetime import timedelta

from django.utils import timezone

from game.jobs.leases import Lease
from game.tables.models import Match
from tests.harness.factories import deal


def lease_as_read():
    return Lease(Match.objects.all(), Match.objects.get().due_at, timedelta(minutes=1))


def test_of_two_workers_one_gets_the_row_and_can_keep_it(ana):
    deal(1, ana)
    first, second = lease_as_read(), lease_as_read()
    assert (first.acquire(), second.acquire(), first.acquire()) == (True, False, True)
    assert Match.objects.get().due_at > timezone.now()


def test_a_worker_that_was_overtaken_writes_nothing(ana):
    deal(1, ana)
    slow = lease_as_read()
    slow.acquire()
    successor = lease_as_read()
    assert successor.acquire() and successor.release(None, clock=30)
    assert not slow.release(timezone.now(), clock=15)
    assert Match.objects.values_list("due_at", "clock").get() == (None, 30)
