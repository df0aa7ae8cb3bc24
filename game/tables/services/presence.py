"""Tracks who is at a live table. A seat is away when its player has no Presence row.

Rows expire unless they are renewed, so a killed worker leaves nobody present for ever.
"""

from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from game.notifications.services import withdraw_notices
from game.words.seat_events import SeatEventType

from ..kinds import KINDS, get_kind_keys
from ..loaders import NoSuchTable
from ..models import Answer, Match, Presence, Seat, Status
from ..table import Table
from .absences import dismiss_stand_in
from .creation import begin_if_ready, notify_missing_players
from .locking import LockedMatch, lock_match, update_seat

SOCKET_TTL = timedelta(seconds=30)
PAGE_TTL = timedelta(seconds=15)
# Time to reload the page without being shown as away.
RELOAD_GRACE = timedelta(seconds=2)
# After an outage, a match that would be abandoned within this time gets a full day again.
MIN_TIME_TO_RETURN = timedelta(hours=12)


def is_tracked(table: Table, player_id: UUID, hidden: bool = False) -> bool:
    """Whether the player's presence matters, as it does while a rematch is possible."""
    kind = KINDS[table.kind]
    if table.get_lent_seat(player_id) is not None:
        # A hidden tab, as on a phone that wakes in a pocket, does not take its seat back.
        return not hidden
    is_open = table.status != Status.FINISHED or (kind.rematch and not table.rematch_code)
    return kind.live and is_open and table.seat_of(player_id) is not None


def page_seen(table: Table, player_id: UUID, hidden: bool = False) -> Table:
    """Loading or polling the page counts as presence, for browsers without a socket."""
    if not is_tracked(table, player_id, hidden):
        return table
    key, now = _page_key(table.id, player_id), timezone.now()
    fresh = Presence.objects.filter(key=key, hidden=hidden, expires_at__gt=now + PAGE_TTL / 2)
    if table.is_present(player_id) and fresh.exists():
        return table
    with lock_match(table.code) as locked:
        has_changed = mark_present(locked, player_id, hidden)
        return _save_after_arrival(locked, player_id, hidden) if has_changed else locked.table()


def socket_opened(code: str, player_id: UUID, key: str, hidden: bool = False) -> None:
    with lock_match(code) as locked:
        Presence.objects.filter(key=_page_key(locked.match.pk, player_id)).delete()
        if mark_present(locked, player_id, hidden, key):
            _save_after_arrival(locked, player_id, hidden)


def socket_closed(key: str) -> None:
    Presence.objects.filter(key=key).update(hidden=True, expires_at=timezone.now() + RELOAD_GRACE)


def renew(keys: list[str]) -> set[str]:
    """Renews these sockets' rows, and returns the keys of those that had already expired."""
    rows = Presence.objects.filter(key__in=keys)
    if rows.update(expires_at=timezone.now() + SOCKET_TTL) == len(keys):
        return set()
    return set(keys) - set(rows.values_list("key", flat=True))


def mark_present(
    locked: LockedMatch, player_id: UUID, hidden: bool = False, socket: str = ""
) -> bool:
    """Returns True if the table has changed. The caller must then save it."""
    match, before = locked.match, locked.table()
    _renew_row(match, player_id, hidden, socket)
    if not hidden and (lent := before.get_lent_seat(player_id)) is not None:
        _reclaim(locked, before, lent)
        return True
    if (number := before.seat_of(player_id)) is None:
        return False
    seat, in_sight = locked.seats[number], Presence.objects.filter(match=match, hidden=False)
    is_waiting = match.status == Status.WAITING
    distracted = is_waiting and hidden and not in_sight.filter(player_id=player_id).exists()
    if (seat.away_since, seat.distracted) == (None, distracted):
        return False
    _return_to(locked, before, seat, distracted)
    return True


def _renew_row(match: Match, player_id: UUID, hidden: bool, socket: str) -> None:
    key, life = (socket, SOCKET_TTL) if socket else (_page_key(match.pk, player_id), PAGE_TTL)
    until = timezone.now() + life
    Presence.objects.bulk_create(
        [Presence(key=key, match=match, player_id=player_id, hidden=hidden, expires_at=until)],
        update_conflicts=True,
        update_fields=["expires_at", "hidden"],
        unique_fields=["key"],
    )


def _reclaim(locked: LockedMatch, before: Table, number: int) -> None:
    locked.end_loan(number)
    _withdraw_rematch_answer(locked, locked.seats[number])
    if before.turn is not None:
        locked.add_note(SeatEventType.RECLAIMED, seat=number)
    if before.turn == number:
        locked.change(turn_started_at=timezone.now())
    _return_to(locked, before, locked.seats[number])


def _return_to(locked: LockedMatch, before: Table, seat: Seat, distracted: bool = False) -> None:
    if before.turn is not None and not before.is_anyone_here:
        # The clock does not run while the table is empty.
        locked.change(turn_started_at=timezone.now())
    for watcher in before.watchers:
        if watcher.asks == seat.number:
            locked.update_watcher(watcher.player, asks=None)
    update_seat(seat, away_since=None, distracted=distracted)
    dismiss_stand_in(locked, seat)


def sweep() -> None:
    lapsed = Presence.objects.filter(expires_at__lte=timezone.now())
    for code in set(lapsed.values_list("match__code", flat=True)):
        with suppress(NoSuchTable), lock_match(code) as locked:
            lapsed.filter(match=locked.match).delete()
            _mark_absent(locked)


def _mark_absent(locked: LockedMatch) -> None:
    match, before = locked.match, locked.table()
    rows = set(Presence.objects.filter(match=match).values_list("player_id", "hidden"))
    for seat, occupant in zip(locked.seats, before.occupants, strict=True):
        if occupant.player is None or occupant.away_since or (occupant.player, False) in rows:
            continue
        if (occupant.player, True) in rows:
            update_seat(seat, distracted=match.status == Status.WAITING)
            continue
        update_seat(seat, away_since=timezone.now())
        if seat.again == Answer.YES:
            _withdraw_rematch_answer(locked, seat)
    matters = match.status != Status.FINISHED or KINDS[match.kind].rematch
    if matters and locked.table().occupants != before.occupants:
        locked.save()


def _withdraw_rematch_answer(locked: LockedMatch, seat: Seat) -> None:
    if seat.again and not locked.match.rematch_code:
        update_seat(seat, again="")
        if all(other.again != Answer.YES for other in locked.seats):
            withdraw_notices(get_rematch_topic(locked.match))


def get_rematch_topic(match: Match) -> str:
    return f"rematch:{match.code}"


def forgive_downtime() -> None:
    """Restarts every timer, so that nobody loses time because the server was down."""
    attended = Q(kind__in=get_kind_keys(lambda k: k.live), pk__in=Presence.objects.values("match"))
    forfeit = Q(
        kind__in=get_kind_keys(lambda kind: kind.forfeits),
        due_at__lt=timezone.now() + MIN_TIME_TO_RETURN,
    )
    timed = Match.objects.filter(attended | forfeit, status__in=[Status.WAITING, Status.PLAYING])
    for code in list(timed.values_list("code", flat=True)):
        with suppress(NoSuchTable), lock_match(code) as locked:
            now = timezone.now()
            Presence.objects.filter(match=locked.match, expires_at__lt=now + PAGE_TTL).update(
                expires_at=now + PAGE_TTL
            )
            if locked.table().is_anyone_here:
                for seat in locked.seats:
                    update_seat(seat, away_since=seat.away_since and now)
            locked.change(turn_started_at=now)
            locked.save()


def _save_after_arrival(locked: LockedMatch, player_id: UUID, hidden: bool) -> Table:
    if locked.match.status != Status.WAITING:
        return locked.save()
    table = begin_if_ready(locked)
    if table.status == Status.WAITING and locked.match.starting and not hidden:
        # Those who were waiting for this player may have put their phones away since.
        withdraw_notices(locked.match.notice_topic, [player_id])
        notify_missing_players(locked, player_id)
    return table


def _page_key(match: int, player_id: UUID) -> str:
    return f"page:{match}:{player_id.hex}"
