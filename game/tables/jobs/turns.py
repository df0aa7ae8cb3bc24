"""The job that plays bots' turns and timed-out turns, and replaces absent hosts."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from game.bots.choose import choose_move
from game.jobs.leases import Lease
from game.jobs.runner import Job, fresh_connections, report_failure
from game.rules import Claim, Move, SeatView, seat_view

from ..loaders import NoSuchTable
from ..models import Match, Status
from ..services import moves, presence, seating
from ..table import read_table
from ..timing import STAND_IN_LEVEL, TURN_ALARM
from . import pools

logger = logging.getLogger(__name__)

# If a worker dies while it plays a turn, the turn is due again after this time.
LEASE = timedelta(seconds=6)
THINKING_SECONDS = 5
# Another worker cannot wake this job, so it also polls for due turns.
POLL_SECONDS = 1.0
# A longer gap between steps means that the machine slept or the database was down.
OUTAGE_SECONDS = 10


class TurnsJob(Job):
    def __init__(self) -> None:
        self.alarm = TURN_ALARM
        at_once = pools.TURNS.size + 2
        self._threads = ThreadPoolExecutor(at_once, thread_name_prefix="turn")
        self._free_threads = threading.Semaphore(at_once)
        self._last_step = 0.0
        pools.TURNS.start()

    def step(self) -> float:
        # If this step raises, the next one treats it as an outage.
        last_step, self._last_step = self._last_step, 0.0
        if time.time() - last_step > OUTAGE_SECONDS:
            presence.forgive_downtime()
        pause = self._start_due_turns()
        self._last_step = time.time()
        return pause

    def _start_due_turns(self) -> float:
        coming = Match.objects.filter(due_at__isnull=False).order_by("due_at")
        for key, due_at in coming.values_list("pk", "due_at")[:8]:
            assert due_at is not None
            if (wait := (due_at - timezone.now()).total_seconds()) > 0:
                return min(wait, POLL_SECONDS)
            if not self._free_threads.acquire(timeout=POLL_SECONDS):
                return 0
            claimed = False
            try:
                claimed = Lease(Match.objects.filter(pk=key), due_at, LEASE).acquire()
            finally:
                if claimed:
                    self._threads.submit(self._take_turn, key)
                else:
                    self._free_threads.release()
            self.alarm.ring_at()
        return POLL_SECONDS

    def _take_turn(self, key: int) -> None:
        try:
            with fresh_connections(), suppress(NoSuchTable, Match.DoesNotExist):
                act(Match.objects.get(pk=key))
        except Exception as error:
            report_failure(f"The turn of match {key}", error)
        finally:
            self._free_threads.release()


def act(match: Match) -> None:
    """Does what is due at one table. The services check again under the lock that it is due."""
    if match.status == Status.WAITING:
        seating.replace_absent_host(match.code)
        return
    table = read_table(match)
    if table.snapshot and table.turn is not None:
        view = seat_view(table.snapshot.state, table.turn)
        move = think(view, table.occupants[table.turn].level or STAND_IN_LEVEL)
        moves.play_due_move(match.code, move, table.ply)


def think(view: SeatView, level: int) -> Move | Claim:
    """The bot's move. If its search fails, falls back to a weaker legal move."""
    plays = view.legal_plays()
    legal: list[Move | Claim] = [*(play.move for play in plays), *view.claims]
    if len(legal) == 1:
        return legal[0]
    attempts: tuple[Callable[[], Move | Claim], ...] = (
        lambda: pools.TURNS.run(THINKING_SECONDS, choose_move, view, level),
        # Fast enough to run in this thread. The daily deal's bot makes the same move.
        lambda: choose_move(view, min(level, STAND_IN_LEVEL)),
    )
    for attempt in attempts:
        try:
            if (move := attempt()) in legal:
                return move
            logger.error("A level %s bot chose an illegal move", level)
        except Exception as error:
            # Log only the type: the message or traceback could contain the bot's hand.
            logger.error("A level %s bot failed to choose: %s", level, type(error).__name__)
    return max(plays, key=lambda play: (play.points, len(play.takes))).move
