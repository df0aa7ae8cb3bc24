"""When something falls due at a table: a bot's turn, a clock, a new host, a stand-in."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from game.jobs.alarms import Alarm

from .kinds import KINDS
from .models import Status
from .participants import Occupant
from .table import Table

CLOCKS = (0, 15, 30, 60, 120)
# The last play takes a moment to show, and that is not the player's time.
CLOCK_GRACE = timedelta(seconds=3)
# Nor is the reading of a count.
SHEET_GRACE = timedelta(seconds=15)
# Without a clock, how long the others wait before they may ask a bot to stand in.
PATIENCE_SECONDS = 30
LEAST_SECONDS = 7
MOST_TIMEOUTS = 3
ABANDONED_AFTER = timedelta(days=1)
# A partner who has been away for less may only be on the phone.
PARTNER_GONE_AFTER = timedelta(minutes=1)
AWAY_AFTER = timedelta(seconds=5)
# Long enough to go to a chat app, send the link and come back.
HOST_GONE_AFTER = timedelta(seconds=45)
STAND_IN_LEVEL = 4
# Whoever sets a due time rings this, and the turns job waits on it.
TURN_ALARM = Alarm()


def due_time(table: Table) -> datetime | None:
    """When the server must next act by itself."""
    if table.status == Status.WAITING and table.host is not None:
        since = table.occupants[table.host].away_since
        anyone_here = any(occupant.is_here for occupant in table.occupants)
        return since + HOST_GONE_AFTER if since and anyone_here else None
    if table.turn is None or table.turn_started_at is None:
        return None
    abandoned = table.turn_started_at + ABANDONED_AFTER if KINDS[table.kind].forfeits else None
    return bot_time(table) or abandoned


def bot_time(table: Table) -> datetime | None:
    """When a bot plays this turn. It plays none for a person while nobody is at the table."""
    assert table.turn is not None and table.turn_started_at is not None
    occupant, anyone_here = (
        table.occupants[table.turn],
        any(each.is_here for each in table.occupants),
    )
    if occupant.player is None or (occupant.covered and anyone_here):
        return table.turn_started_at + timedelta(seconds=settings.BOT_DELAY)
    return _out_of_time(table, occupant) + CLOCK_GRACE if table.clock and anyone_here else None


def turn_seconds(clock: int, stalls: int) -> int:
    """What the table promised, halved for each time that a stand-in had to take over."""
    return max((clock or PATIENCE_SECONDS) >> stalls, LEAST_SECONDS)


def _out_of_time(table: Table, occupant: Occupant) -> datetime:
    assert table.snapshot is not None and table.turn_started_at is not None
    first_round = (e for e in table.snapshot.recent if e.ply > table.ply - len(table.occupants))
    reading = SHEET_GRACE * any(entry.counted or entry.chicawon for entry in first_round)
    seconds = timedelta(seconds=turn_seconds(table.clock, occupant.stalls))
    return table.turn_started_at + reading + seconds


def turn_start_after_claim(table: Table, by_bot: bool) -> datetime:
    """A claim is not a turn, so the clock runs on, less the moment that it takes to show.

    A bot's card is due at once, even if it claimed for someone whose clock had run out.
    """
    assert table.turn_started_at is not None
    if by_bot:
        return table.turn_started_at
    return min(table.turn_started_at + CLOCK_GRACE, timezone.now())


def stand_in_time(table: Table) -> datetime | None:
    """From when the others may have a bot play for the person whose turn it is."""
    if table.turn is None or table.turn_started_at is None:
        return None
    occupant = table.occupants[table.turn]
    if occupant.player is None or occupant.covered or not KINDS[table.kind].stand_ins:
        return None
    stalled = _out_of_time(table, occupant)
    if occupant.away_since is None:
        # Someone who is there has all the time on the clock.
        return None if table.clock else stalled
    return min(stalled, max(table.turn_started_at, occupant.away_since) + AWAY_AFTER)
