"""Works out each day's par once, a deal at a time, so that a restart loses next to nothing."""

from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from game.tables.jobs import pools
from game.tables.jobs.alarms import Alarm
from game.tables.jobs.runner import Job

from .models import Day
from .outcome import margin_of
from .par_play import play_on

PLIES_A_STEP = 10
THINKING_SECONDS = 50
# A claimed step falls due again after this, in case its worker died.
LEASE = timedelta(seconds=60)
POLL_SECONDS = 10.0
ALARM = Alarm()


class Par(Job):
    def __init__(self) -> None:
        self.alarm = ALARM

    def step(self) -> float:
        now = timezone.now()
        # Today comes before the archive.
        day = max(Day.objects.filter(par_due_at__lte=now), key=lambda d: d.date, default=None)
        if day is None:
            return POLL_SECONDS
        row, lease = Day.objects.filter(date=day.date), now + LEASE
        if not row.filter(par_due_at=day.par_due_at).update(par_due_at=lease):
            return 0

        record = replace(day.record(), moves=tuple(day.par_moves))
        record, state = pools.BACKGROUND.run(
            THINKING_SECONDS, play_on, record, day.opponent, PLIES_A_STEP
        )
        # Nothing is written if another worker has taken the day over meanwhile.
        held, moves = row.filter(par_due_at=lease), list(record.moves)
        if state.winner is None:
            held.update(par_moves=moves, par_due_at=timezone.now())
        else:
            held.update(
                par_moves=moves, par_due_at=None, par=margin_of(state), par_scores=state.scores
            )
        return 0
