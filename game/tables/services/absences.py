"""People who stall, are away or give up: stand-ins, and the ends that they bring a match to."""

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
from ..timing import MOST_TIMEOUTS, PARTNER_GONE_AFTER, stand_in_time, turn_seconds
from .locking import LockedMatch, lock_match, update


def resign(code: str, player_id: UUID) -> Table:
    with lock_match(code) as locked:
        seat = locked.seat_of(player_id)
        locked.require(Status.PLAYING)
        return give_up(locked, seat, MatchEnding.RESIGNATION)


def give_up(locked: LockedMatch, seat: Seat, ending: MatchEnding) -> Table:
    """It ends the match, unless a partner is there to play on beside a stand-in."""
    if _is_too_early(locked):
        return _end(locked, seat, MatchEnding.CALLED_OFF)
    occupants = locked.table().occupants
    partner = occupants[(seat.number + 2) % 4] if len(occupants) == 4 else Occupant()
    gone = partner.away_since and partner.away_since < timezone.now() - PARTNER_GONE_AFTER
    if gone and KINDS[locked.match.kind].strangers:
        # They went first, so the loss is theirs too.
        update(locked.seats[(seat.number + 2) % 4], gave_up=True)
    if partner.player is None or partner.left or gone:
        return _end(locked, seat, ending)
    for onlooker in locked.watchers:
        if onlooker.holds and onlooker.seat == seat.number:
            locked.onlooker(onlooker.player_id, holds=False)
    update(seat, covered=True, gave_up=True)
    how = SeatEventType.OUT_OF_TIME if ending is MatchEnding.TIME else SeatEventType.LEFT
    locked.note(how, seat=seat.number)
    return locked.save()


def abandon(locked: LockedMatch) -> None:
    """Nobody has come back. Whoever went first loses."""
    staying = [seat for seat in locked.seats if seat.player_id and not seat.gave_up]
    first = min(staying, key=lambda seat: seat.away_since or timezone.now())
    _end(locked, first, MatchEnding.CALLED_OFF if _is_too_early(locked) else MatchEnding.ABANDONED)


def ran_out(locked: LockedMatch, seat: Seat) -> bool:
    """Counts a turn that the clock ended. False if that is the end of them, and it is saved."""
    assert locked.snapshot is not None
    kind = KINDS[locked.match.kind]
    update(seat, timeouts=seat.timeouts + 1)
    if _is_too_early(locked) or (kind.forfeits and seat.timeouts >= MOST_TIMEOUTS):
        give_up(locked, seat, MatchEnding.TIME)
        return False
    own = [e for e in locked.snapshot.recent if e.played and e.played.seat == seat.number]
    if kind.stand_ins and own and own[-1].proxy and seat.timeouts > 1:
        _cover(locked, seat, seat)
    return True


def call_stand_in(code: str, player_id: UUID, meant: int | None = None) -> Table:
    """Has a bot play for the person whose turn it is, until they come back."""
    with lock_match(code) as locked:
        caller = locked.seat_of(player_id)
        locked.require(Status.PLAYING)
        table = locked.table()
        allowed_from, turn = stand_in_time(table), table.turn
        if turn is None or turn == caller.number or meant not in (None, turn):
            raise Refusal(_("The table had already moved on. This is how it stands now."), 409)
        if allowed_from is None or allowed_from > timezone.now():
            raise Refusal(_("Give them a little more time."), 409)
        if _is_too_early(locked):
            return _end(locked, locked.seats[turn], MatchEnding.CALLED_OFF)
        _cover(locked, locked.seats[turn], caller)
        return locked.save()


def take_seat_back(code: str, player_id: UUID) -> Table:
    with lock_match(code) as locked:
        return locked.save() if regain(locked, locked.seat_of(player_id)) else locked.table()


def regain(locked: LockedMatch, seat: Seat) -> bool:
    """Sends the stand-in away, if there is one. A turn that it had not played starts afresh."""
    if not seat.covered or locked.match.status != Status.PLAYING:
        return False
    update(seat, covered=False)
    locked.note(SeatEventType.BACK, seat=seat.number)
    if locked.table().turn == seat.number:
        locked.change(turn_started_at=timezone.now())
    return True


def _cover(locked: LockedMatch, seat: Seat, caller: Seat) -> None:
    """Someone who was there, and did not play, has less time from now on."""
    stalled = seat.away_since is None or seat is caller
    update(seat, covered=True, stalls=min(seat.stalls + stalled, 9))
    if stalled:
        seconds = turn_seconds(locked.match.clock, seat.stalls)
        locked.note(SeatEventType.STALLED, seat=seat.number, seconds=seconds)
    else:
        locked.note(SeatEventType.COVERED, seat=seat.number, by=caller.number)


def _is_too_early(locked: LockedMatch) -> bool:
    """Among strangers, a match counts only once every seat has played a card of its own."""
    return KINDS[locked.match.kind].strangers and locked.match.ply < locked.match.size


def _end(locked: LockedMatch, seat: Seat, ending: MatchEnding) -> Table:
    if ending is not MatchEnding.RESIGNATION:
        update(seat, gave_up=True)
    locked.change(resigned=seat.number)
    return locked.finish(
        ending, None if ending is MatchEnding.CALLED_OFF else 1 - side_of(seat.number)
    )
