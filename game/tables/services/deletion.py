"""Erasing, hiding and merging a player's seats, and deleting matches."""

from contextlib import suppress
from itertools import product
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
from .chat import move_messages
from .locking import LockedMatch, lock_match, update_seat
from .seating import vacate

BATCH_SIZE = 10


def hide_name(player_id: UUID) -> None:
    for code in _get_match_codes(player_id):
        with suppress(Refusal), lock_match(code) as locked:
            _erase_name_and_chat(locked, _get_owned_seat(locked, player_id))
            locked.save()
    for code in list(
        Match.objects.filter(watchers__player=player_id).values_list("code", flat=True)
    ):
        with suppress(Refusal), lock_match(code) as locked:
            _erase_watcher_chat(locked, locked.update_watcher(player_id, name=""))
            locked.save()


def erase_some_matches(player_id: UUID) -> bool:
    """Erases one batch of the player's matches. Returns True when none is left.

    Shared matches go first, starting with those in play. They stay whole for the others, and a bot
    plays the seat. The player's own matches are deleted.
    """
    Presence.objects.filter(player_id=player_id).delete()
    watched = Watcher.objects.filter(player=player_id)
    for code in list(watched.values_list("match__code", flat=True)[:BATCH_SIZE]):
        _erase_watcher(code, player_id)
    theirs = Match.objects.filter(seats__player=player_id)
    lasting = get_kind_keys(lambda kind: kind.outlives_a_player)
    shared = theirs.filter(kind__in=lasting).order_by(F("finished_at").desc(nulls_first=True))
    if codes := list(shared.values_list("code", flat=True)[:BATCH_SIZE]):
        for code in codes:
            # Another worker may have erased this seat already.
            with suppress(Refusal), lock_match(code) as locked:
                _erase_seat(locked, _get_owned_seat(locked, player_id))
    if len(codes) < BATCH_SIZE:
        with transaction.atomic():
            keys = list(theirs.exclude(kind__in=lasting).values_list("pk", flat=True)[:BATCH_SIZE])
            Match.objects.filter(pk__in=lock_matches(Match.objects.filter(pk__in=keys))).delete()
    return not watched.exists() and not theirs.exists()


def _erase_watcher(code: str, player_id: UUID) -> None:
    with suppress(NoSuchTable), lock_match(code) as locked:
        for row in [each for each in locked.watchers if each.player_id == player_id]:
            seat = None if row.seat is None else locked.seats[row.seat]
            if seat and seat.player_id is None and seat.level is None:
                _erase_name_and_chat(locked, seat)
            _erase_watcher_chat(locked, row)
            locked.watchers.remove(row)
            row.delete()
            if seat and row.holds:
                locked.end_loan(seat.number)
                has_owner = locked.table().occupants[seat.number].player is not None
                update_seat(seat, away_since=timezone.now() if has_owner else None, again="")
                update_seat(seat, covered=locked.match.status == Status.PLAYING)
            locked.save()


def _erase_watcher_chat(locked: LockedMatch, watcher: Watcher) -> None:
    talk = locked.match.talk
    locked.change(talk=[each for each in talk if ChatMessage(*each).watcher_id != watcher.pk])


def _get_owned_seat(locked: LockedMatch, player_id: UUID) -> Seat:
    """The player's seat, even if they have left it or someone has borrowed it."""
    for seat in locked.seats:
        if seat.player_id == player_id:
            return seat
    raise NoSuchTable


def _erase_seat(locked: LockedMatch, seat: Seat) -> None:
    """Deletes the match if no other player is left. The lock decides who is last."""
    is_last = all(other is seat or other.player_id is None for other in locked.seats)
    if is_last and not any(watcher.took_over for watcher in locked.watchers):
        locked.match.delete()
    elif locked.match.status == Status.WAITING:
        vacate(locked, seat)
    else:
        if locked.match.status == Status.PLAYING and not seat.gave_up:
            kind = KINDS[locked.match.kind]
            if kind.forfeits or kind.strangers:
                give_up(locked, seat, MatchEnding.ABANDONED)
            else:
                locked.add_note(SeatEventType.LEFT, seat=seat.number)
        _erase_name_and_chat(locked, seat)
        update_seat(seat, portrait=NO_PORTRAIT)
        _unseat(locked, seat)


def lock_matches(matches: QuerySet[Match]) -> list[int]:
    """Locks matches in id order and returns their ids. Call it before locking related rows."""
    ordered = Match.objects.filter(pk__in=matches.values("pk")).order_by("pk")
    return list(ordered.select_for_update().values_list("pk", flat=True))


def merge_seats(old: UUID, new: UUID) -> None:
    """Moves the old player's seats to the new one, but frees any at a table they shared."""
    both = Match.objects.filter(seats__player=old).filter(seats__player=new)
    going = Match.objects.filter(seats__player__in=[old, new]).exclude(status=Status.FINISHED)
    watched = Match.objects.filter(watchers__player__in=[old, new])
    lock_matches(
        Match.objects.filter(Q(pk__in=going.values("pk")) | Q(pk__in=watched.values("pk")))
    )
    # A player cannot both sit at a table and watch it, so the watcher row goes. Of two watcher
    # rows, one that took a seat over is kept.
    for took_over, (one, other) in product((False, True), ((old, new), (new, old))):
        twice = Q(match__seats__player=other) | Q(match__watchers__player=other)
        rows = Watcher.objects.filter(twice, player=one, took_over=took_over)
        for code in set(rows.values_list("match__code", flat=True)):
            _erase_watcher(code, one)
    Watcher.objects.filter(player=old).update(player=new)
    for code in list(both.values_list("code", flat=True)):
        with lock_match(code) as locked:
            if locked.match.status == Status.WAITING:
                vacate(locked, _get_owned_seat(locked, old))
            else:
                seat = _get_owned_seat(locked, old)
                # The watcher row lets a later erasure find the name on this seat.
                locked.update_watcher(new, seat=seat.number)
                _unseat(locked, seat)
    Seat.objects.filter(player=old).update(player=new)
    Presence.objects.filter(player_id=old).update(player_id=new)


def change_kind(matches: QuerySet[Match], kind: str) -> None:
    matches.update(kind=kind)


def unlist(code: str) -> None:
    """Makes a waiting room private. It is for operators, so it needs no seat."""
    with lock_match(code) as locked:
        if locked.match.status == Status.WAITING:
            locked.change(public=False)
            locked.save()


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
    update_seat(seat, player_id=None, covered=False, away_since=None, again="")
    locked.save()


def _erase_name_and_chat(locked: LockedMatch, seat: Seat) -> None:
    update_seat(seat, name="")
    move_messages(locked, {seat.number: None})


def _get_match_codes(player_id: UUID) -> list[str]:
    return list(Match.objects.filter(seats__player=player_id).values_list("code", flat=True))
