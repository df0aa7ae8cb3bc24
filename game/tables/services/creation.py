"""Opening tables and starting their matches."""

from collections.abc import Sequence
from secrets import randbelow
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language

from game.notifications.models import Notice, NoticeType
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
from .blocks import check_blocks, get_player_ids
from .locking import LockedMatch

STAND_IN = Occupant(level=STAND_IN_LEVEL)
NEW_TABLES = RateLimit("tables", per_player=60, per_ip=1000, seconds=600)


def new_record(rules: Ruleset, size: int) -> Record:
    """A record with a secret seed and a random first dealer."""
    return Record(rules, size, randbelow(size), new_seed())


@transaction.atomic
def open_table(
    kind: str, record: Record, occupants: Sequence[Occupant], *, wait: bool = False, **fields: Any
) -> Match:
    """Creates a waiting room if `wait`, or else a match that continues from the record's moves.

    `fields` are fields of Match. Four of a kind can finish the match before this returns.
    """
    player_ids = get_player_ids(occupants)
    lock_players(*player_ids)
    check_blocks(kind, occupants, player_ids)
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
            player_id=occupant.credited_to,
            name=occupant.name,
            portrait=occupant.portrait,
            level=occupant.level,
            away_since=away if occupant.player else None,
        )
        for number, occupant in enumerate(occupants)
    )
    locked = LockedMatch(match, seats, None)
    for number, occupant in enumerate(occupants):
        if occupant.owner and occupant.player:
            locked.update_watcher(occupant.player, holds=True, seat=number)
            match.save(update_fields=["has_watchers"])
    if not wait:
        LoggedMove.objects.bulk_create(
            LoggedMove(match=match, ply=ply, text=move) for ply, move in enumerate(record.moves)
        )
        match.ply = len(record.moves)
        begin(locked)
    return match


def begin(locked: LockedMatch) -> Table:
    locked.change(status=Status.PLAYING)
    return locked.advance(build_snapshots(locked.match.record())[-1])


def begin_if_ready(locked: LockedMatch) -> Table:
    """Saves a waiting room, and begins the match if it is `starting` and everyone is ready."""
    match = locked.match
    if not (match.starting and all(occupant.is_ready for occupant in locked.table().occupants)):
        return locked.save()
    withdraw_notices(match.notice_topic)
    # The waiting room's notes do not belong in the match's log.
    locked.change(notes=[])
    return begin(locked)


def notify_missing_players(locked: LockedMatch, sender: UUID | None) -> None:
    """Notifies the players for whom a starting table is waiting, unless they already know."""
    match, occupants = locked.match, locked.table().occupants
    missing = {each.player for each in occupants if each.player and not each.is_ready}
    told = Notice.objects.filter(
        to__in=missing,
        topic=match.notice_topic,
        type=NoticeType.TABLE_READY,
        expires_at__gt=timezone.now(),
    )
    missing -= set(told.values_list("to", flat=True))
    notify(
        missing, match.notice_topic, NoticeType.TABLE_READY, match.get_absolute_url(), sender=sender
    )
