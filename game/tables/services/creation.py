"""New tables, and the beginning of their matches."""

from collections.abc import Sequence
from secrets import randbelow
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language

from game.notifications.models import NoticeType
from game.notifications.services import notify, withdraw_notices
from game.players.locking import lock_players
from game.players.throttling import RateLimit
from game.rules import Record, Ruleset, new_seed

from ..kinds import KINDS
from ..models import LoggedMove, Match, Seat, Status
from ..participants import Occupant
from ..snapshots import build_snapshots
from ..table import Table
from ..timing import STAND_IN_LEVEL
from .locking import LockedMatch

STAND_IN = Occupant(level=STAND_IN_LEVEL)
NEW_TABLES = RateLimit("tables", per_player=60, per_ip=1000, seconds=600)


def new_record(rules: Ruleset, size: int) -> Record:
    """A secret seed, and a first dealer drawn by lot."""
    return Record(rules, size, randbelow(size), new_seed())


@transaction.atomic
def open_table(
    kind: str, record: Record, occupants: Sequence[Occupant], *, wait: bool = False, **fields: Any
) -> Match:
    """Seats people and bots and, unless it is to `wait`, plays on from the record's last move.

    Other `fields` are those of Match. Four of a kind can finish the match before this returns.
    """
    lock_players(*(occupant.player for occupant in occupants if occupant.player))
    match = Match.objects.create(
        kind=kind,
        rules=record.rules.options(),
        size=record.seats,
        first_dealer=record.dealer,
        seed=record.seed,
        language=get_language() or "",
        **fields,
    )
    # At a live table, people are away until their page opens.
    away = timezone.now() if KINDS[kind].live else None
    seats = Seat.objects.bulk_create(
        Seat(
            match=match,
            number=number,
            player_id=occupant.player,
            name=occupant.name,
            portrait=occupant.portrait,
            level=occupant.level,
            away_since=away if occupant.player else None,
        )
        for number, occupant in enumerate(occupants)
    )
    if not wait:
        LoggedMove.objects.bulk_create(
            LoggedMove(match=match, ply=ply, text=move) for ply, move in enumerate(record.moves)
        )
        match.ply = len(record.moves)
        begin(LockedMatch(match, seats, None))
    return match


def begin(locked: LockedMatch, *fields: str) -> Table:
    locked.match.status = Status.PLAYING
    return locked.advance(build_snapshots(locked.match.record())[-1], "status", *fields)


def begin_if_ready(locked: LockedMatch) -> Table:
    """Saves a waiting room. One that is `starting` begins once everyone is there, and looking."""
    match = locked.match
    if not (match.starting and all(occupant.is_ready for occupant in locked.table().occupants)):
        return locked.save()
    withdraw_notices(match.notice_topic)
    # Who came and went before the match is no part of its story.
    locked.change(notes=[])
    return begin(locked)


def call_the_missing(locked: LockedMatch) -> None:
    """Tells those for whom a starting table waits, if they are anywhere on the site."""
    missing = (s.player for s in locked.table().occupants if s.player and not s.is_ready)
    notify(
        missing, locked.match.notice_topic, NoticeType.TABLE_READY, locked.match.get_absolute_url()
    )
