"""The waiting room: who sits where, who is host, and when the match starts.

An action can give the `Occupant.tag` that it expects in a seat. It is refused if that differs.
"""

from contextlib import suppress
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from game.notifications.models import Notice, NoticeType
from game.notifications.services import delete_notices, notify, withdraw_notices
from game.players import permissions
from game.players.locking import lock_players
from game.players.models import Player
from game.players.names import distinct_name
from game.web.exceptions import Refusal
from game.words.seat_events import SeatEventType

from ..kinds import KINDS
from ..models import Seat, Status
from ..participants import Occupant
from ..table import Table
from ..timing import get_due_time
from . import presence
from .blocks import get_player_ids
from .chat import move_messages
from .creation import STAND_IN, begin_if_ready, notify_missing_players
from .locking import LockedMatch, lock_match, update_seat


@transaction.atomic
def join(code: str, player: Player, name: str, number: int | None = None) -> Table:
    """Takes seat `number` if it is free, or else the first free seat."""
    lock_players(player.id)
    with lock_match(code) as locked:
        table, match = locked.table(), locked.match
        if player.id in get_player_ids(table.occupants):
            return table
        if (watcher := table.get_watcher(player.id)) and watcher.removed:
            raise Refusal(_("The host removed you from this table."), 403)
        free = [n for n, occupant in enumerate(table.occupants) if occupant.is_free]
        if table.status != Status.WAITING or not free:
            raise Refusal(_("Someone else took the last seat. You can stay and watch."), 409)
        if match.public:
            permissions.admit(player, name)
        name = distinct_name(name, (occupant.name for occupant in table.occupants))
        seat = locked.seats[number if number is not None and number in free else free[0]]
        _occupy(
            locked, seat, Occupant(player.id, name, portrait=player.portrait, since=match.version)
        )
        presence.mark_present(locked, player.id)
        withdraw_notices(match.notice_topic, [player.id])
        if match.size == 2:
            return _save_seating(locked, started_by=player.id)
        others = (each.player for each in table.occupants if each.player and not each.is_ready)
        topic, path = match.notice_topic, match.get_absolute_url()
        notify(
            others, topic, NoticeType.FRIEND_ARRIVED, path, values={"name": name}, about=player.id
        )
        return _save_seating(locked)


def swap(
    code: str, player_id: UUID, first: int, second: int, tags: tuple[str, str] = ("", "")
) -> Table:
    """The host may swap any two seats. Anyone may move to a seat that no person has."""
    with lock_match(code) as locked:
        locked.require_status(Status.WAITING)
        own, occupants = locked.get_seat(player_id), locked.table().occupants
        one = _get_expected_seat(locked, first, tags[0])
        other = _get_expected_seat(locked, second, tags[1])
        if own is not one or other.player_id:
            locked.require_host(player_id)
        # Empty one seat first, because of the unique constraint on match and player.
        _occupy(locked, one, Occupant())
        _occupy(locked, other, occupants[first])
        _occupy(locked, one, occupants[second])
        move_messages(locked, {first: second, second: first})
        if locked.match.host in (first, second):
            locked.change(host=second if locked.match.host == first else first)
        return _save_seating(locked)


def fill(code: str, player_id: UUID, number: int, level: int | None, tag: str = "") -> Table:
    """The host puts a bot in a seat or, without a level, empties it."""
    with lock_match(code) as locked:
        locked.require_status(Status.WAITING)
        locked.require_host(player_id)
        if number == locked.match.host:
            raise Refusal(_("That is your own seat."), 409)
        seat = _get_expected_seat(locked, number, tag)
        if seat.player_id and (removed := locked.table().occupants[number].player):
            owner = locked.update_watcher(seat.player_id, name=seat.name)
            locked.add_note(SeatEventType.REMOVED, watcher_id=owner.pk)
            # A player who was only away is not banned, and may take a free seat later.
            locked.update_watcher(removed, removed=not seat.away_since)
            path, topic = locked.match.get_absolute_url(), locked.match.notice_topic
            notify([removed], topic, NoticeType.REMOVED_FROM_TABLE, path)
        _occupy(locked, seat, Occupant(level=level))
        move_messages(locked, {number: None})
        return _save_seating(locked)


def leave(code: str, player_id: UUID) -> None:
    with lock_match(code) as locked:
        locked.require_status(Status.WAITING)
        _leave_room(locked, locked.get_seat(player_id))


def free_seats_left_before(code: str, moment: datetime) -> None:
    """Frees the seats of players who have been away since before that moment."""
    with suppress(Refusal), lock_match(code) as locked:
        locked.require_status(Status.WAITING)
        for seat in locked.seats:
            if seat.away_since and seat.away_since < moment:
                _leave_room(locked, seat)


def _leave_room(locked: LockedMatch, seat: Seat) -> None:
    assert seat.player_id is not None
    watcher = locked.update_watcher(seat.player_id, name=seat.name)
    locked.add_note(SeatEventType.WALKED_OUT, watcher_id=watcher.pk)
    vacate(locked, seat)


def vacate(locked: LockedMatch, seat: Seat) -> None:
    """Frees a person's seat in a waiting room. The last to leave closes the table."""
    _occupy(locked, seat, Occupant())
    move_messages(locked, {seat.number: None})
    if seat.number == locked.match.host:
        locked.change(host=_choose_host(locked))
    _save_seating(locked)
    if not any(each.player_id for each in locked.seats):
        withdraw_notices(locked.match.notice_topic)
        locked.match.delete()


def start(code: str, player_id: UUID) -> Table:
    """Bots take the free seats. It begins at once, or when whoever is away comes back."""
    with lock_match(code) as locked:
        locked.require_status(Status.WAITING)
        locked.require_host(player_id)
        for seat in locked.seats:
            if seat.player_id is None and seat.level is None:
                _occupy(locked, seat, STAND_IN)
        presence.mark_present(locked, player_id)
        locked.change(starting=True)
        notify_missing_players(locked, player_id)
        return begin_if_ready(locked)


def set_public(code: str, player_id: UUID, public: bool) -> Table:
    with lock_match(code) as locked:
        locked.require_status(Status.WAITING)
        locked.require_host(player_id)
        if public and not KINDS[locked.match.kind].may_be_listed:
            raise Refusal(_("This table cannot be made public."), 403)
        if public and not locked.match.public:
            for seat in locked.seats:
                permissions.admit(seat.player, seat.name)
            # The notes name people who have left, and they did not agree to be shown to strangers.
            locked.change(notes=[])
            locked.add_note(SeatEventType.LISTED)
        locked.change(public=public, open_chat=False)
        return locked.save()


def replace_absent_host(code: str) -> None:
    with lock_match(code) as locked:
        due_at = get_due_time(locked.table())
        if locked.match.status == Status.WAITING and due_at and due_at <= timezone.now():
            locked.change(host=_choose_host(locked))
            locked.save()


def change_portrait(player_id: UUID, portrait: int) -> None:
    """Changes the portrait on all the player's seats, and updates the tables in play."""
    seats = Seat.objects.filter(player=player_id)
    for code in seats.exclude(match__status=Status.FINISHED).values_list("match__code", flat=True):
        with suppress(Refusal), lock_match(code) as locked:
            update_seat(locked.get_seat(player_id), portrait=portrait)
            locked.save()
    seats.filter(match__status=Status.FINISHED).update(portrait=portrait)


def _choose_host(locked: LockedMatch) -> int | None:
    people = [seat for seat in locked.seats if seat.player_id]
    return min(people, key=lambda seat: seat.away_since is not None).number if people else None


def _get_expected_seat(locked: LockedMatch, number: int, tag: str) -> Seat:
    if number not in range(locked.match.size):
        raise Refusal(_("There is no such seat at this table."))
    if tag and tag != locked.table().occupants[number].tag:
        raise Refusal(_("The seats had just changed, so nothing was done. Look again."), 409)
    return locked.seats[number]


def _occupy(locked: LockedMatch, seat: Seat, occupant: Occupant) -> None:
    same = ("name", "portrait", "level", "away_since", "distracted", "since")
    update_seat(seat, **{name: getattr(occupant, name) for name in same})
    update_seat(seat, player_id=occupant.credited_to)
    locked.end_loan(seat.number)
    if occupant.owner and occupant.player:
        locked.update_watcher(occupant.player, holds=True, seat=seat.number)


def _save_seating(locked: LockedMatch, started_by: UUID | None = None) -> Table:
    # A change of seats resets the rematch tally, and the host must start again.
    locked.change(tally=[], starting=started_by is not None)
    _withdraw_outdated_notices(locked)
    if started_by:
        notify_missing_players(locked, started_by)
    return begin_if_ready(locked)


def _withdraw_outdated_notices(locked: LockedMatch) -> None:
    """After a change of seats the table is not ready, and someone who came may have left."""
    seated = get_player_ids(locked.table().occupants)
    has_left = Q(type=NoticeType.FRIEND_ARRIVED) & ~Q(to__in=seated, about__in=seated)
    notices = Notice.objects.filter(topic=locked.match.notice_topic)
    delete_notices(notices.filter(has_left | Q(type=NoticeType.TABLE_READY)))
