"""People who stall, are away or give up: stand-ins, and the ends that they bring a match to."""

from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from game.rules import side_of
from game.web.exceptions import Refusal
from game.words.seat_events import Happening

from ..kinds import KINDS
from ..models import Ending, Seat, Status
from ..participants import Sitter
from ..table import Table
from ..timing import MOST_TIMEOUTS, PARTNER_GONE_AFTER, stand_in_time, turn_seconds
from .locking import Draft, editing, update


def resign(code: str, guest: UUID) -> Table:
    with editing(code) as draft:
        seat = draft.seat_of(guest)
        draft.require(Status.PLAYING)
        return give_up(draft, seat, Ending.RESIGNATION)


def give_up(draft: Draft, seat: Seat, ending: Ending) -> Table:
    """It ends the match, unless a partner is there to play on beside a stand-in."""
    if _is_too_early(draft):
        return _end(draft, seat, Ending.CALLED_OFF)
    sitters = draft.table().sitters
    partner = sitters[(seat.number + 2) % 4] if len(sitters) == 4 else Sitter()
    gone = partner.away_since and partner.away_since < timezone.now() - PARTNER_GONE_AFTER
    if gone and KINDS[draft.match.kind].strangers:
        # They went first, so the loss is theirs too.
        update(draft.seats[(seat.number + 2) % 4], gave_up=True)
    if partner.player is None or partner.left or gone:
        return _end(draft, seat, ending)
    for onlooker in draft.onlookers:
        if onlooker.holds and onlooker.seat == seat.number:
            draft.onlooker(onlooker.player_id, holds=False)
    update(seat, covered=True, gave_up=True)
    how = Happening.OUT_OF_TIME if ending is Ending.TIME else Happening.LEFT
    draft.note(how, seat=seat.number)
    return draft.save()


def abandon(draft: Draft) -> None:
    """Nobody has come back. Whoever went first loses."""
    staying = [seat for seat in draft.seats if seat.player_id and not seat.gave_up]
    first = min(staying, key=lambda seat: seat.away_since or timezone.now())
    _end(draft, first, Ending.CALLED_OFF if _is_too_early(draft) else Ending.ABANDONED)


def ran_out(draft: Draft, seat: Seat) -> bool:
    """Counts a turn that the clock ended. False if that is the end of them, and it is saved."""
    assert draft.snapshot is not None
    kind = KINDS[draft.match.kind]
    update(seat, timeouts=seat.timeouts + 1)
    if _is_too_early(draft) or (kind.forfeits and seat.timeouts >= MOST_TIMEOUTS):
        give_up(draft, seat, Ending.TIME)
        return False
    own = [e for e in draft.snapshot.recent if e.played and e.played.seat == seat.number]
    if kind.stand_ins and own and own[-1].proxy and seat.timeouts > 1:
        _cover(draft, seat, seat)
    return True


def call_stand_in(code: str, guest: UUID, meant: int | None = None) -> Table:
    """Has a bot play for the person whose turn it is, until they come back."""
    with editing(code) as draft:
        caller = draft.seat_of(guest)
        draft.require(Status.PLAYING)
        table = draft.table()
        allowed_from, turn = stand_in_time(table), table.turn
        if turn is None or turn == caller.number or meant not in (None, turn):
            raise Refusal(_("The table had already moved on. This is how it stands now."), 409)
        if allowed_from is None or allowed_from > timezone.now():
            raise Refusal(_("Give them a little more time."), 409)
        if _is_too_early(draft):
            return _end(draft, draft.seats[turn], Ending.CALLED_OFF)
        _cover(draft, draft.seats[turn], caller)
        return draft.save()


def take_seat_back(code: str, guest: UUID) -> Table:
    with editing(code) as draft:
        return draft.save() if regain(draft, draft.seat_of(guest)) else draft.table()


def regain(draft: Draft, seat: Seat) -> bool:
    """Sends the stand-in away, if there is one. A turn that it had not played starts afresh."""
    if not seat.covered or draft.match.status != Status.PLAYING:
        return False
    update(seat, covered=False)
    draft.note(Happening.BACK, seat=seat.number)
    if draft.table().turn == seat.number:
        draft.change(turn_started_at=timezone.now())
    return True


def _cover(draft: Draft, seat: Seat, caller: Seat) -> None:
    """Someone who was there, and did not play, has less time from now on."""
    stalled = seat.away_since is None or seat is caller
    update(seat, covered=True, stalls=min(seat.stalls + stalled, 9))
    if stalled:
        seconds = turn_seconds(draft.match.clock, seat.stalls)
        draft.note(Happening.STALLED, seat=seat.number, seconds=seconds)
    else:
        draft.note(Happening.COVERED, seat=seat.number, by=caller.number)


def _is_too_early(draft: Draft) -> bool:
    """Among strangers, a match counts only once every seat has played a card of its own."""
    return KINDS[draft.match.kind].strangers and draft.match.ply < draft.match.size


def _end(draft: Draft, seat: Seat, ending: Ending) -> Table:
    if ending is not Ending.RESIGNATION:
        update(seat, gave_up=True)
    draft.change(resigned=seat.number)
    return draft.finish(ending, None if ending is Ending.CALLED_OFF else 1 - side_of(seat.number))
