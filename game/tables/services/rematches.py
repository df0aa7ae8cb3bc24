"""Rematches. At a live table, every person must accept while they are present."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from game.notifications.models import NoticeType
from game.notifications.services import notify, withdraw_notices
from game.players import permissions
from game.players.locking import lock_players
from game.players.models import Player
from game.web.exceptions import Refusal

from ..kinds import KINDS
from ..models import Answer, Match, Seat, Status
from ..participants import Occupant
from ..table import Table
from . import presence
from .blocks import check_blocks, has_blocks
from .creation import new_record, notify_missing_players, open_table
from .locking import LockedMatch, lock_match, update_seat


def answer(code: str, player_id: UUID, yes: bool) -> Table:
    """The first yes offers the rematch, and the last one opens its table."""
    with _lock_finished_match(code, player_id) as (locked, seat):
        if _has_rematch(locked):
            return locked.table()
        if not KINDS[locked.match.kind].live:
            return _open_rematch(locked, seat, locked.table().occupants)
        if yes and locked.match.public:
            permissions.admit(seat.player, seat.name)
        presence.mark_present(locked, player_id)
        before = locked.table().occupants
        if yes:
            check_blocks(locked.match.kind, _accepted(before), before[seat.number].player_ids)
        update_seat(seat, again=Answer.YES if yes else Answer.NO)
        occupants = locked.table().occupants
        if all(occupant.level or occupant.again == Answer.YES for occupant in occupants):
            return _open_rematch(locked, seat, occupants)
        topic = presence.get_rematch_topic(locked.match)
        if not _accepted(occupants):
            withdraw_notices(topic)
        elif _accepted(before):
            withdraw_notices(topic, [player_id])
        else:
            notify(
                (each.player for each in occupants if each.player and not each.again),
                topic,
                NoticeType.REMATCH_OFFERED,
                locked.match.get_absolute_url(),
                values={"name": occupants[seat.number].name},
                about=player_id,
            )
        return locked.save()


def start_without_the_rest(code: str, player_id: UUID) -> Table:
    """Opens a waiting room for those who said yes. The other seats are free."""
    with _lock_finished_match(code, player_id) as (locked, seat):
        if _has_rematch(locked):
            return locked.table()
        if seat.again != Answer.YES or not locked.table().is_rematch_incomplete:
            raise Refusal(_("The others have not answered yet."), 409)
        occupants = locked.table().occupants
        staying = [s if s.level or s.again == Answer.YES else Occupant() for s in occupants]
        return _open_rematch(locked, seat, staying)


def _open_rematch(locked: LockedMatch, seat: Seat, occupants: Sequence[Occupant]) -> Table:
    match, kind = locked.match, KINDS[locked.match.kind]
    are_the_same = not any(occupant.is_free for occupant in occupants)
    following = open_table(
        match.kind,
        new_record(match.ruleset, match.size),
        occupants,
        wait=kind.live,
        host=seat.number if kind.live else None,
        clock=match.clock,
        public=match.public,
        starting=are_the_same,
        tally=list(locked.table().series_score) if are_the_same else [],
    )
    kind.on_rematch(match, following)
    if kind.live:
        withdraw_notices(presence.get_rematch_topic(match))
        notify_missing_players(
            LockedMatch(following, list(following.seats.all()), None, following.get_watchers()),
            seat.player_id,
        )
    locked.change(rematch_code=following.code)
    return locked.save()


def _has_rematch(locked: LockedMatch) -> bool:
    """The rematch's table may have been deleted, if everyone left its waiting room."""
    rematch = Match.objects.filter(code=locked.match.rematch_code)
    if not KINDS[locked.match.kind].live:
        # Against bots, "Play again" on an old result must not lead to another old result.
        rematch = rematch.exclude(status=Status.FINISHED)
    if rematch.exists():
        return True
    locked.change(rematch_code="")
    return False


@contextmanager
def _lock_finished_match(code: str, player_id: UUID) -> Iterator[tuple[LockedMatch, Seat]]:
    """Locks the players before the match, because the next table will seat them."""
    with transaction.atomic():
        players = Player.objects.filter(leaving=False).values_list("pk", flat=True)
        lock_players(
            *players.filter(seats__match__code=code), *players.filter(watched__match__code=code)
        )
        with lock_match(code) as locked:
            seat = locked.get_seat(player_id)
            if locked.match.status != Status.FINISHED or not KINDS[locked.match.kind].rematch:
                raise Refusal(_("This match cannot be played again now."), 409)
            _withdraw_blocked_answers(locked)
            yield locked, seat


def _accepted(occupants: Sequence[Occupant]) -> list[Occupant]:
    return [occupant for occupant in occupants if occupant.again == Answer.YES]


def _withdraw_blocked_answers(locked: LockedMatch) -> None:
    """Two who both accepted before a block must answer again, so that the others can go on."""
    occupants = locked.table().occupants
    accepted = _accepted(occupants)
    for seat, occupant in zip(locked.seats, occupants, strict=True):
        if occupant in accepted and has_blocks(locked.match.kind, accepted, occupant.player_ids):
            update_seat(seat, again="")
