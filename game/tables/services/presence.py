"""Who is at a live table. A seat is away when its player has no Presence row left.

Rows lapse unless they are renewed, so a worker that is killed leaves nobody present for ever.
"""

from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from game.notifications import services
from game.words.seat_events import Happening

from ..kinds import KINDS, kinds_that
from ..loaders import NoSuchTable
from ..models import Answer, Match, Presence, Seat, Status
from ..table import Table
from .absences import regain
from .creation import begin_if_ready
from .locking import Draft, editing, update

SOCKET_LIFE = timedelta(seconds=30)
PAGE_LIFE = timedelta(seconds=15)
# Time to reload the page without being shown as away.
PARTING = timedelta(seconds=2)
# After an outage, a match that would be lost as abandoned sooner than this gets its day again.
LEAST_TO_RETURN = timedelta(hours=12)


def is_tracked(table: Table, guest: UUID, hidden: bool = False) -> bool:
    """After the match too, for as long as a rematch can be offered."""
    kind = KINDS[table.kind]
    if table.status == Status.PLAYING and table.seat_lent_by(guest) is not None:
        # A phone that only wakes in a pocket does not take its seat back.
        return not hidden
    is_open = table.status != Status.FINISHED or (kind.rematch and not table.rematch_code)
    return kind.live and is_open and table.seat_of(guest) is not None


def page_seen(table: Table, guest: UUID, hidden: bool = False) -> Table:
    """Loading or polling the page counts as being there, for browsers without a socket."""
    if not is_tracked(table, guest, hidden):
        return table
    key, now = _page_key(table.id, guest), timezone.now()
    fresh = Presence.objects.filter(key=key, hidden=hidden, expires_at__gt=now + PAGE_LIFE / 2)
    if table.has_here(guest) and fresh.exists():
        return table
    with editing(table.code) as draft:
        return _saved(draft) if attend(draft, guest, hidden) else draft.table()


def socket_opened(code: str, guest: UUID, key: str, hidden: bool = False) -> None:
    with editing(code) as draft:
        Presence.objects.filter(key=_page_key(draft.match.pk, guest)).delete()
        if attend(draft, guest, hidden, key):
            _saved(draft)


def socket_closed(key: str) -> None:
    Presence.objects.filter(key=key).update(hidden=True, expires_at=timezone.now() + PARTING)


def renew(keys: list[str]) -> set[str]:
    """Renews these sockets' rows, and returns the keys of those that had already lapsed."""
    rows = Presence.objects.filter(key__in=keys)
    if rows.update(expires_at=timezone.now() + SOCKET_LIFE) == len(keys):
        return set()
    return set(keys) - set(rows.values_list("key", flat=True))


def attend(draft: Draft, guest: UUID, hidden: bool = False, socket: str = "") -> bool:
    """Notes that they are there. True if that changes the table, which the caller then saves."""
    match, before = draft.match, draft.table()
    _renew_row(match, guest, hidden, socket)
    if not hidden and before.turn is not None and (lent := before.seat_lent_by(guest)) is not None:
        _reclaim(draft, before, lent)
        return True
    if (number := before.seat_of(guest)) is None:
        return False
    seat, in_sight = draft.seats[number], Presence.objects.filter(match=match, hidden=False)
    is_waiting = match.status == Status.WAITING
    distracted = is_waiting and hidden and not in_sight.filter(guest=guest).exists()
    if (seat.away_since, seat.distracted) == (None, distracted):
        return False
    _return_to(draft, before, seat, distracted)
    return True


def _renew_row(match: Match, guest: UUID, hidden: bool, socket: str) -> None:
    key, life = (socket, SOCKET_LIFE) if socket else (_page_key(match.pk, guest), PAGE_LIFE)
    until = timezone.now() + life
    Presence.objects.bulk_create(
        [Presence(key=key, match=match, guest=guest, hidden=hidden, expires_at=until)],
        update_conflicts=True,
        update_fields=["expires_at", "hidden"],
        unique_fields=["key"],
    )


def _reclaim(draft: Draft, before: Table, number: int) -> None:
    borrower = before.sitters[number].player
    assert borrower is not None
    draft.onlooker(borrower, holds=False)
    draft.note(Happening.RECLAIMED, seat=number)
    if before.turn == number:
        draft.change(turn_started_at=timezone.now())
    _return_to(draft, before, draft.seats[number])


def _return_to(draft: Draft, before: Table, seat: Seat, distracted: bool = False) -> None:
    if before.turn is not None and not any(sitter.is_here for sitter in before.sitters):
        # The clock stood still while the table was empty.
        draft.change(turn_started_at=timezone.now())
    for watcher in before.watchers:
        if watcher.asks == seat.number:
            draft.onlooker(watcher.player, asks=None)
    update(seat, away_since=None, distracted=distracted)
    regain(draft, seat)


def sweep() -> None:
    lapsed = Presence.objects.filter(expires_at__lte=timezone.now())
    for code in set(lapsed.values_list("match__code", flat=True)):
        with suppress(NoSuchTable), editing(code) as draft:
            lapsed.filter(match=draft.match).delete()
            _note_who_is_gone(draft)


def _note_who_is_gone(draft: Draft) -> None:
    match, before = draft.match, draft.table()
    rows = set(Presence.objects.filter(match=match).values_list("guest", "hidden"))
    for seat, sitter in zip(draft.seats, before.sitters, strict=True):
        if sitter.player is None or sitter.away_since or (sitter.player, False) in rows:
            continue
        if (sitter.player, True) in rows:
            update(seat, distracted=match.status == Status.WAITING)
            continue
        update(seat, away_since=timezone.now())
        if seat.again == Answer.YES and not match.rematch_code:
            update(seat, again="")
            if all(other.again != Answer.YES for other in draft.seats):
                services.withdraw(offer_topic(match))
    matters = match.status != Status.FINISHED or KINDS[match.kind].rematch
    if matters and draft.table().sitters != before.sitters:
        draft.save()


def offer_topic(match: Match) -> str:
    return f"rematch:{match.code}"


def forgive_downtime() -> None:
    """Starts every timer afresh: time without a server counts against no one."""
    attended = Q(kind__in=kinds_that(lambda k: k.live), pk__in=Presence.objects.values("match"))
    forfeit = Q(
        kind__in=kinds_that(lambda kind: kind.forfeits),
        due_at__lt=timezone.now() + LEAST_TO_RETURN,
    )
    timed = Match.objects.filter(attended | forfeit, status__in=[Status.WAITING, Status.PLAYING])
    for code in list(timed.values_list("code", flat=True)):
        with suppress(NoSuchTable), editing(code) as draft:
            now = timezone.now()
            Presence.objects.filter(match=draft.match, expires_at__lt=now + PAGE_LIFE).update(
                expires_at=now + PAGE_LIFE
            )
            if any(sitter.is_here for sitter in draft.table().sitters):
                for seat in draft.seats:
                    update(seat, away_since=seat.away_since and now)
            draft.change(turn_started_at=now)
            draft.save()


def _saved(draft: Draft) -> Table:
    return begin_if_ready(draft) if draft.match.status == Status.WAITING else draft.save()


def _page_key(match: int, guest: UUID) -> str:
    return f"page:{match}:{guest.hex}"
