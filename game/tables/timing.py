"""A table's deadlines: a bot's turn, the clock, a new host and a stand-in."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from game.jobs.alarms import Alarm

from .kinds import KINDS
from .models import Status
from .participants import Occupant
from .table import Table

CLOCKS = (0, 15, 30, 60, 120)
# Extra time on the clock for the animation of the last play.
CLOCK_GRACE = timedelta(seconds=3)
# Extra time for reading the count.
COUNT_READING_TIME = timedelta(seconds=15)
# Without a clock, how long the others wait before they may ask a bot to stand in.
DEFAULT_TURN_SECONDS = 30
MIN_TURN_SECONDS = 7
MAX_TIMEOUTS = 3
ABANDONED_AFTER = timedelta(days=1)
# A partner who has been away for less than this may only be taking a call.
PARTNER_GONE_AFTER = timedelta(minutes=1)
AWAY_AFTER = timedelta(seconds=5)
# Long enough to go to a chat app, send the link and come back.
HOST_GONE_AFTER = timedelta(seconds=45)
STAND_IN_LEVEL = 4
# Wakes the turns job when a due time is set.
TURN_ALARM = Alarm()


def get_due_time(table: Table) -> datetime | None:
    """When the server must next act by itself."""
    if table.status == Status.WAITING and table.host is not None:
        since = table.occupants[table.host].away_since
        return since + HOST_GONE_AFTER if since and table.is_anyone_here else None
    if table.turn is None or table.turn_started_at is None:
        return None
    abandoned = table.turn_started_at + ABANDONED_AFTER if KINDS[table.kind].forfeits else None
    return get_bot_move_time(table) or abandoned


def get_bot_move_time(table: Table) -> datetime | None:
    """When a bot plays this turn. It never plays for a person while the table is empty."""
    assert table.turn is not None and table.turn_started_at is not None
    occupant, anyone_here = table.occupants[table.turn], table.is_anyone_here
    if occupant.player is None or (occupant.covered and anyone_here):
        return table.turn_started_at + timedelta(seconds=settings.BOT_DELAY)
    return (
        _get_turn_deadline(table, occupant) + CLOCK_GRACE if table.clock and anyone_here else None
    )


def get_turn_seconds(clock: int, stalls: int) -> int:
    """The table's time for a turn, halved for each time that the player has stalled."""
    return max((clock or DEFAULT_TURN_SECONDS) >> stalls, MIN_TURN_SECONDS)


def _get_turn_deadline(table: Table, occupant: Occupant) -> datetime:
    assert table.snapshot is not None and table.turn_started_at is not None
    first_round = (e for e in table.snapshot.recent if e.ply > table.ply - len(table.occupants))
    reading = COUNT_READING_TIME * any(entry.counted or entry.chicawon for entry in first_round)
    seconds = timedelta(seconds=get_turn_seconds(table.clock, occupant.stalls))
    return table.turn_started_at + reading + seconds


def get_turn_start_after_claim(table: Table, by_bot: bool) -> datetime:
    """A claim is not a turn, so the clock keeps running, with extra time for the animation.

    After a bot's claim its card is due at once, even if it plays for a person who timed out.
    """
    assert table.turn_started_at is not None
    if by_bot:
        return table.turn_started_at
    return min(table.turn_started_at + CLOCK_GRACE, timezone.now())


def get_stand_in_time(table: Table) -> datetime | None:
    """When the others may first have a bot play for the person whose turn it is."""
    if table.turn is None or table.turn_started_at is None:
        return None
    occupant = table.occupants[table.turn]
    if occupant.player is None or occupant.covered or not KINDS[table.kind].stand_ins:
        return None
    stalled = _get_turn_deadline(table, occupant)
    if occupant.away_since is None:
        # A player who is present gets the full time on the clock.
        return None if table.clock else stalled
    return min(stalled, max(table.turn_started_at, occupant.away_since) + AWAY_AFTER)
