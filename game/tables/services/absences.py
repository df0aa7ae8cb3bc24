"""Resignations, timeouts, and the bots that stand in for absent players."""

from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from game.rules import side_of
from game.web.exceptions import Refusal
from game.words.seat_events import SeatEventType

from ..kinds import KINDS
from ..models import MatchEnding, Seat, Status
from ..participants import Occupant
from ..table import Table
from ..timing import MAX_TIMEOUTS, PARTNER_GONE_AFTER, get_stand_in_time, get_turn_seconds
from .locking import LockedMatch, lock_match, update_seat


def resign(code: str, player_id: UUID) -> Table:
    with lock_match(code) as locked:
        seat = locked.get_seat(player_id)
        locked.require_status(Status.PLAYING)
        return give_up(locked, seat, MatchEnding.RESIGNATION)


def give_up(locked: LockedMatch, seat: Seat, ending: MatchEnding) -> Table:
    """Ends the match, unless the seat's partner is present and can play on with a stand-in."""
    if _would_be_called_off(locked):
        return _end(locked, seat, MatchEnding.CALLED_OFF)
    occupants = locked.table().occupants
    partner = occupants[(seat.number + 2) % 4] if len(occupants) == 4 else Occupant()
    gone = partner.away_since and partner.away_since < timezone.now() - PARTNER_GONE_AFTER
    if gone and KINDS[locked.match.kind].strangers:
        # The partner left first, so it counts as leaving for them too.
        update_seat(locked.seats[(seat.number + 2) % 4], gave_up=True)
    if partner.player is None or partner.left or gone:
        return _end(locked, seat, ending)
    for watcher in locked.watchers:
        if watcher.holds and watcher.seat == seat.number:
            locked.update_watcher(watcher.player_id, holds=False)
    update_seat(seat, covered=True, gave_up=True)
    how = SeatEventType.OUT_OF_TIME if ending is MatchEnding.TIME else SeatEventType.LEFT
    locked.add_note(how, seat=seat.number)
    return locked.save()


def abandon(locked: LockedMatch) -> None:
    """Ends a match that nobody came back to. The player who left first loses."""
    staying = [seat for seat in locked.seats if seat.player_id and not seat.gave_up]
    first = min(staying, key=lambda seat: seat.away_since or timezone.now())
    _end(
        locked,
        first,
        MatchEnding.CALLED_OFF if _would_be_called_off(locked) else MatchEnding.ABANDONED,
    )


def record_timeout(locked: LockedMatch, seat: Seat) -> bool:
    """Counts a timed-out turn. Returns False if the player is out, which has then been saved."""
    assert locked.snapshot is not None
    kind = KINDS[locked.match.kind]
    update_seat(seat, timeouts=seat.timeouts + 1)
    if _would_be_called_off(locked) or (kind.forfeits and seat.timeouts >= MAX_TIMEOUTS):
        give_up(locked, seat, MatchEnding.TIME)
        return False
    own = [e for e in locked.snapshot.recent if e.played and e.played.seat == seat.number]
    if kind.stand_ins and own and own[-1].proxy and seat.timeouts > 1:
        _start_stand_in(locked, seat, seat)
    return True


def call_stand_in(code: str, player_id: UUID, expected_seat: int | None = None) -> Table:
    """Has a bot play for the person whose turn it is, until they come back."""
    with lock_match(code) as locked:
        caller = locked.get_seat(player_id)
        locked.require_status(Status.PLAYING)
        table = locked.table()
        allowed_from, turn = get_stand_in_time(table), table.turn
        if turn is None or turn == caller.number or expected_seat not in (None, turn):
            raise Refusal(_("The table had already moved on. This is how it stands now."), 409)
        if allowed_from is None or allowed_from > timezone.now():
            raise Refusal(_("Give them a little more time."), 409)
        if _would_be_called_off(locked):
            return _end(locked, locked.seats[turn], MatchEnding.CALLED_OFF)
        _start_stand_in(locked, locked.seats[turn], caller)
        return locked.save()


def take_seat_back(code: str, player_id: UUID) -> Table:
    with lock_match(code) as locked:
        return (
            locked.save()
            if dismiss_stand_in(locked, locked.get_seat(player_id))
            else locked.table()
        )


def dismiss_stand_in(locked: LockedMatch, seat: Seat) -> bool:
    """Returns False if the seat has no stand-in. If it is the seat's turn, the clock restarts."""
    if not seat.covered or locked.match.status != Status.PLAYING:
        return False
    update_seat(seat, covered=False)
    locked.add_note(SeatEventType.BACK, seat=seat.number)
    if locked.table().turn == seat.number:
        locked.change(turn_started_at=timezone.now())
    return True


def _start_stand_in(locked: LockedMatch, seat: Seat, caller: Seat) -> None:
    """A player who was present but did not play gets less time from now on."""
    stalled = seat.away_since is None or seat is caller
    update_seat(seat, covered=True, stalls=min(seat.stalls + stalled, 9))
    if stalled:
        seconds = get_turn_seconds(locked.match.clock, seat.stalls)
        locked.add_note(SeatEventType.STALLED, seat=seat.number, seconds=seconds)
    else:
        locked.add_note(SeatEventType.COVERED, seat=seat.number, by=caller.number)


def _would_be_called_off(locked: LockedMatch) -> bool:
    """A match with strangers counts only after every seat has played a card."""
    return KINDS[locked.match.kind].strangers and locked.match.ply < locked.match.size


def _end(locked: LockedMatch, seat: Seat, ending: MatchEnding) -> Table:
    if ending is not MatchEnding.RESIGNATION:
        update_seat(seat, gave_up=True)
    locked.change(resigned=seat.number)
    return locked.finish(
        ending, None if ending is MatchEnding.CALLED_OFF else 1 - side_of(seat.number)
    )
