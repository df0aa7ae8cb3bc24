"""Takes a person, or only their name and words, out of the matches that others keep."""

from contextlib import suppress
from uuid import UUID

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from game.players.portraits import NO_PORTRAIT
from game.web.exceptions import Refusal
from game.words.seat_events import SeatEventType

from ..kinds import KINDS, get_kind_keys
from ..loaders import NoSuchTable
from ..models import Match, MatchEnding, Presence, Seat, Status, Watcher
from ..participants import ChatMessage
from .absences import give_up
from .chat import move_remarks
from .locking import LockedMatch, lock_match, update
from .seating import vacate

MATCHES_A_STEP = 10


def hide_name(player: UUID) -> None:
    for code in _codes(player):
        with suppress(Refusal), lock_match(code) as locked:
            _silence(locked, _own_seat(locked, player))
            locked.save()
    Watcher.objects.filter(player=player).update(name="")


def forget_some(player: UUID) -> bool:
    """Deletes matches that were theirs alone. Others stay whole, and a bot plays their seat.

    Those in play go first, and then those that others can see. True if none is left.
    """
    Presence.objects.filter(player_id=player).delete()
    watched = Watcher.objects.filter(player=player)
    for code in list(watched.values_list("match__code", flat=True)[:MATCHES_A_STEP]):
        _forget_onlooker(code, player)
    theirs = Match.objects.filter(seats__player=player)
    lasting = get_kind_keys(lambda kind: kind.outlives_a_player)
    shared = theirs.filter(kind__in=lasting).order_by(F("finished_at").desc(nulls_first=True))
    if codes := list(shared.values_list("code", flat=True)[:MATCHES_A_STEP]):
        for code in codes:
            # Another worker may have got here first.
            with suppress(Refusal), lock_match(code) as locked:
                _leave_for_good(locked, _own_seat(locked, player))
    if len(codes) < MATCHES_A_STEP:
        with transaction.atomic():
            keys = list(
                theirs.exclude(kind__in=lasting).values_list("pk", flat=True)[:MATCHES_A_STEP]
            )
            Match.objects.filter(pk__in=lock_matches(Match.objects.filter(pk__in=keys))).delete()
    return not watched.exists() and not theirs.exists()


def _forget_onlooker(code: str, player: UUID) -> None:
    with suppress(NoSuchTable), lock_match(code) as locked:
        for row in [each for each in locked.watchers if each.player_id == player]:
            seat = None if row.seat is None else locked.seats[row.seat]
            if seat and seat.player_id is None and seat.level is None:
                _silence(locked, seat)
            if seat and row.holds:
                update(seat, covered=True, away_since=seat.player_id and timezone.now())
            locked.change(talk=[r for r in locked.match.talk if ChatMessage(*r).onlooker != row.pk])
            locked.watchers.remove(row)
            row.delete()
            locked.save()


def _own_seat(locked: LockedMatch, player: UUID) -> Seat:
    """Even if they have left it, or someone has borrowed it."""
    for seat in locked.seats:
        if seat.player_id == player:
            return seat
    raise NoSuchTable


def _leave_for_good(locked: LockedMatch, seat: Seat) -> None:
    """Decided under the lock, so that of two who delete at once, the second takes the match."""
    if all(other is seat or other.player_id is None for other in locked.seats):
        locked.match.delete()
    elif locked.match.status == Status.WAITING:
        vacate(locked, seat)
    else:
        if locked.match.status == Status.PLAYING and not seat.gave_up:
            kind = KINDS[locked.match.kind]
            if kind.forfeits or kind.strangers:
                give_up(locked, seat, MatchEnding.ABANDONED)
            else:
                locked.note(SeatEventType.LEFT, seat=seat.number)
        _silence(locked, seat)
        update(seat, portrait=NO_PORTRAIT)
        _unseat(locked, seat)


def lock_matches(matches: QuerySet[Match]) -> list[int]:
    """Before any row that their ending would write. Returns their keys."""
    ordered = Match.objects.filter(pk__in=matches.values("pk")).order_by("pk")
    return list(ordered.select_for_update().values_list("pk", flat=True))


def hand_over_seats(old: UUID, new: UUID) -> None:
    """Two players become one. Where both had a seat, the old one's keeps only its name."""
    both = Match.objects.filter(seats__player=old).filter(seats__player=new)
    going = Match.objects.filter(seats__player__in=[old, new]).exclude(status=Status.FINISHED)
    watched = Match.objects.filter(watchers__player__in=[old, new])
    lock_matches(
        Match.objects.filter(Q(pk__in=going.values("pk")) | Q(pk__in=watched.values("pk")))
    )
    # One who is both at a table, and watching it, stays only the first.
    for one, other in ((old, new), (new, old)):
        twice = Q(match__seats__player=other) | Q(match__watchers__player=other)
        rows = Watcher.objects.filter(twice, player=one)
        for code in set(rows.values_list("match__code", flat=True)):
            _forget_onlooker(code, one)
    Watcher.objects.filter(player=old).update(player=new)
    for code in list(both.values_list("code", flat=True)):
        with lock_match(code) as locked:
            if locked.match.status == Status.WAITING:
                vacate(locked, _own_seat(locked, old))
            else:
                seat = _own_seat(locked, old)
                # So that deleting the player still finds the name there.
                locked.onlooker(new, seat=seat.number)
                _unseat(locked, seat)
    Seat.objects.filter(player=old).update(player=new)
    Presence.objects.filter(player_id=old).update(player_id=new)


def change_kind(matches: QuerySet[Match], kind: str) -> None:
    matches.update(kind=kind)


def unlist(code: str) -> None:
    """For an operator, who has no seat."""
    with lock_match(code) as locked:
        if locked.match.status == Status.WAITING:
            locked.match.public = False
            locked.save("public")


def close_room(code: str, version: int) -> bool:
    return discard(code, Status.WAITING, version)


def discard(code: str, status: Status, version: int) -> bool:
    """Deletes a match of that status, unless it has changed since that version."""
    with suppress(NoSuchTable), lock_match(code) as locked:
        if (locked.match.status, locked.match.version) == (status, version):
            locked.match.delete()
            return True
    return False


def _unseat(locked: LockedMatch, seat: Seat) -> None:
    update(seat, player_id=None, covered=False, away_since=None, again="")
    locked.save()


def _silence(locked: LockedMatch, seat: Seat) -> None:
    update(seat, name="")
    move_remarks(locked, {seat.number: None})


def _codes(player: UUID) -> list[str]:
    return list(Match.objects.filter(seats__player=player).values_list("code", flat=True))
