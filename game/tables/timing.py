"""When something falls due at a table: a bot's turn, a clock, a new host, a stand-in."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from game.jobs.alarms import Alarm

from .kinds import KINDS
from .models import Status
from .table import Table

CLOCKS = (0, 15, 30, 60, 120)
# The last play takes a moment to show, and that is not the player's time.
CLOCK_GRACE = timedelta(seconds=3)
# How long the others wait before they may ask a bot to stand in.
STALLED_AFTER = timedelta(seconds=30)
AWAY_AFTER = timedelta(seconds=5)
# Long enough to go to a chat app, send the link and come back.
HOST_GONE_AFTER = timedelta(seconds=45)
STAND_IN_LEVEL = 4
# Whoever sets a due time rings this, and the turns job waits on it.
TURN_ALARM = Alarm()


def due_time(table: Table) -> datetime | None:
    """When the server must next act by itself. Nothing is due while nobody is at the table."""
    anyone_here = any(sitter.is_here for sitter in table.sitters)
    if table.status == Status.WAITING and table.host is not None:
        since = table.sitters[table.host].away_since
        return since + HOST_GONE_AFTER if since and anyone_here else None
    if table.turn is None or table.turn_started_at is None:
        return None
    sitter = table.sitters[table.turn]
    if sitter.player is None or (sitter.covered and anyone_here):
        return table.turn_started_at + timedelta(seconds=settings.BOT_DELAY)
    if table.clock and anyone_here:
        return table.turn_started_at + timedelta(seconds=table.clock) + CLOCK_GRACE
    return None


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
    sitter = table.sitters[table.turn]
    if sitter.player is None or sitter.covered or not KINDS[table.kind].stand_ins:
        return None
    stalled = table.turn_started_at + STALLED_AFTER
    if sitter.away_since is None:
        return stalled
    return min(stalled, max(table.turn_started_at, sitter.away_since) + AWAY_AFTER)
