"""Computes each day's par a few moves at a time, so that a restart loses little work."""

from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from game.jobs.alarms import Alarm
from game.jobs.leases import Lease
from game.jobs.runner import Job
from game.tables.jobs import pools

from .models import Day
from .par import play_on
from .results import get_margin

PLIES_A_STEP = 10
THINKING_SECONDS = 50
# A claimed step falls due again after this, in case its worker died.
LEASE = timedelta(seconds=60)
POLL_SECONDS = 10.0
ALARM = Alarm()


class ParJob(Job):
    def __init__(self) -> None:
        self.alarm = ALARM

    def step(self) -> float:
        now = timezone.now()
        # Today comes before the archive.
        day = max(Day.objects.filter(par_due_at__lte=now), key=lambda d: d.date, default=None)
        if day is None:
            return POLL_SECONDS
        lease = Lease(Day.objects.filter(date=day.date), day.par_due_at, LEASE, "par_due_at")
        if not lease.acquire():
            return 0

        record = replace(day.record(), moves=tuple(day.par_moves))
        record, state = pools.BACKGROUND.run(
            THINKING_SECONDS, play_on, record, day.opponent, PLIES_A_STEP
        )
        moves = list(record.moves)
        if state.winner is None:
            lease.release(timezone.now(), par_moves=moves)
        else:
            lease.release(None, par_moves=moves, par=get_margin(state), par_scores=state.scores)
        return 0
