"""Who is at a live table. A seat is away when its player has no Presence row left.

Rows lapse unless they are renewed, so a worker that is killed leaves nobody present for ever.
"""

from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from ..kinds import KINDS, kinds_that
from ..loaders import NoSuchTable
from ..models import Match, Presence, Status
from ..table import Table
from .editing import Draft, editing
from .moves import seat_regained
from .opening import begin

SOCKET_LIFE = timedelta(seconds=30)
PAGE_LIFE = timedelta(seconds=15)
# Time to reload the page without being shown as away.
PARTING = timedelta(seconds=2)


def is_tracked(table: Table, guest: UUID | None) -> bool:
    in_play = KINDS[table.kind].live and table.status != Status.FINISHED
    return in_play and table.seat_of(guest) is not None


def page_seen(table: Table, guest: UUID) -> Table:
    """Loading or polling the page counts as being there, for browsers without a socket."""
    if not is_tracked(table, guest):
        return table
    key, now = _page_key(table.id, guest), timezone.now()
    fresh = Presence.objects.filter(key=key, expires_at__gt=now + PAGE_LIFE / 2)
    if table.has_here(guest) and fresh.exists():
        return table
    with editing(table.code) as draft:
        return _arrive(draft, guest, key, PAGE_LIFE)


def socket_opened(code: str, guest: UUID, key: str) -> None:
    with editing(code) as draft:
        Presence.objects.filter(key=_page_key(draft.match.pk, guest)).delete()
        _arrive(draft, guest, key, SOCKET_LIFE)


def socket_closed(key: str) -> None:
    Presence.objects.filter(key=key).update(expires_at=timezone.now() + PARTING)


def renew(keys: list[str]) -> set[str]:
    """Renews these sockets' rows, and returns the keys of those that had already lapsed."""
    rows = Presence.objects.filter(key__in=keys)
    if rows.update(expires_at=timezone.now() + SOCKET_LIFE) == len(keys):
        return set()
    return set(keys) - set(rows.values_list("key", flat=True))


def sweep() -> None:
    lapsed = Presence.objects.filter(expires_at__lte=timezone.now())
    for code in set(lapsed.values_list("match__code", flat=True)):
        with suppress(NoSuchTable), editing(code) as draft:
            lapsed.filter(match=draft.match).delete()
            present = set(
                Presence.objects.filter(match=draft.match).values_list("guest", flat=True)
            )
            gone = [
                seat
                for seat in draft.seats
                if seat.player_id and seat.away_since is None and seat.player_id not in present
            ]
            for seat in gone:
                seat.away_since = timezone.now()
                seat.save(update_fields=["away_since"])
            if gone and draft.match.status != Status.FINISHED:
                draft.save()


def forgive_downtime() -> None:
    """Starts every timer at a live table afresh: time without a server counts against no one."""
    attended = Match.objects.filter(
        kind__in=kinds_that(lambda kind: kind.live),
        status__in=[Status.WAITING, Status.PLAYING],
        pk__in=Presence.objects.values("match"),
    )
    for code in list(attended.values_list("code", flat=True)):
        with suppress(NoSuchTable), editing(code) as draft:
            now = timezone.now()
            Presence.objects.filter(match=draft.match, expires_at__lt=now + PAGE_LIFE).update(
                expires_at=now + PAGE_LIFE
            )
            for seat in draft.seats:
                if seat.away_since:
                    seat.away_since = now
                    seat.save(update_fields=["away_since"])
            draft.match.turn_started_at = now
            draft.save("turn_started_at")


def _arrive(draft: Draft, guest: UUID, key: str, life: timedelta) -> Table:
    now = timezone.now()
    row = Presence(key=key, match=draft.match, guest=guest, expires_at=now + life)
    Presence.objects.bulk_create(
        [row], update_conflicts=True, update_fields=["expires_at"], unique_fields=["key"]
    )
    before = draft.table()
    number = before.seat_of(guest)
    if number is None or before.sitters[number].is_here:
        return before
    if not any(sitter.is_here for sitter in before.sitters):
        # The clock stood still while the table was empty.
        draft.match.turn_started_at = now
    seat = draft.seats[number]
    seat.away_since = None
    seat.save(update_fields=["away_since"])
    if not seat.gave_up:
        seat_regained(draft, seat)
    all_here = all(sitter.is_here or sitter.level for sitter in draft.table().sitters)
    if before.status == Status.WAITING and before.tally and all_here:
        return begin(draft)
    return draft.save("turn_started_at")


def _page_key(match: int, guest: UUID) -> str:
    return f"page:{match}:{guest.hex}"
