"""Moves, by people and by bots, and the other things that a player does to a match in play."""

from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from game.rules import Claim, Claimed, Move, Pick, Played, play, seat_view, side_of
from game.web.refusals import Refusal

from ..models import Ending, LoggedMove, Seat, Status
from ..table import Table
from ..timing import due_time, stand_in_time, turn_start_after_claim
from .editing import Draft, editing


def play_move(code: str, guest: UUID, move: str | Pick, ply: int | None, tab: str = "") -> Table:
    """Raises Refusal, or RulesError for a move that the rules do not allow."""
    with editing(code) as draft:
        seat = draft.seat_of(guest)
        draft.require(Status.PLAYING)
        assert draft.snapshot is not None
        if ply != draft.match.ply:
            raise Refusal(_("The table had already moved on. This is how it stands now."), 409)
        if seat.number != draft.snapshot.state.turn:
            raise Refusal(_("It is not your turn yet."), 409)
        _set_covered(seat, False)
        state = draft.snapshot.state
        meant = move.meaning(seat_view(state, state.turn)) if isinstance(move, Pick) else move
        return _append(draft, meant, by_bot=False, tab=tab)


def play_due_move(code: str, move: Move | Claim, ply: int) -> None:
    """Plays a bot's move, unless the turn has passed or gone back to a person meanwhile."""
    with editing(code) as draft:
        if ply != draft.match.ply:
            return
        due_at = due_time(draft.table())
        if due_at and due_at <= timezone.now():
            _append(draft, move, by_bot=True)


def _append(draft: Draft, move: Move | Claim | str, by_bot: bool, tab: str = "") -> Table:
    assert draft.snapshot is not None
    state, events = play(draft.snapshot.state, move)
    made, since = events[0], None
    assert isinstance(made, Played | Claimed)
    LoggedMove.objects.create(
        match=draft.match,
        ply=draft.match.ply,
        text=str(made.play.move if isinstance(made, Played) else Claim(made.cards)),
        by_bot=by_bot,
        played_at=timezone.now(),
    )
    if isinstance(made, Claimed):
        since = turn_start_after_claim(draft.table(), by_bot)
    stand_in = by_bot and draft.seats[made.seat].level is None
    return draft.advance(draft.snapshot.after(state, events, stand_in), tab=tab, since=since)


def resign(code: str, guest: UUID) -> Table:
    """Gives up the match. With a person for a partner, it only leaves the seat to a bot."""
    with editing(code) as draft:
        seat = draft.seat_of(guest)
        draft.require(Status.PLAYING)
        side = side_of(seat.number)
        partners = [s for s in draft.seats if side_of(s.number) == side and s is not seat]
        if any(partner.player_id and not partner.gave_up for partner in partners):
            _set_covered(seat, True, gave_up=True)
            return draft.save()
        draft.match.resigned = seat.number
        return draft.finish(Ending.RESIGNATION, 1 - side, "resigned")


def call_stand_in(code: str, guest: UUID) -> Table:
    """Has a bot play for the person whose turn it is, until they come back."""
    with editing(code) as draft:
        draft.seat_of(guest)
        draft.require(Status.PLAYING)
        table = draft.table()
        allowed_from = stand_in_time(table)
        if table.turn is None or allowed_from is None or allowed_from > timezone.now():
            raise Refusal(_("Give them a little more time."), 409)
        _set_covered(draft.seats[table.turn], True)
        return draft.save()


def take_seat_back(code: str, guest: UUID) -> Table:
    with editing(code) as draft:
        if seat_regained(draft, draft.seat_of(guest)):
            return draft.save("turn_started_at")
        return draft.table()


def seat_regained(draft: Draft, seat: Seat) -> bool:
    """Sends the stand-in away, if there is one. A turn that it had not played starts afresh."""
    if not seat.covered:
        return False
    _set_covered(seat, False)
    if draft.table().turn == seat.number:
        draft.match.turn_started_at = timezone.now()
    return True


def mark_assisted(code: str) -> None:
    with editing(code) as draft:
        if not draft.match.assisted:
            draft.match.assisted = True
            draft.save("assisted")


def _set_covered(seat: Seat, covered: bool, gave_up: bool = False) -> None:
    if (seat.covered, seat.gave_up) != (covered, gave_up):
        seat.covered, seat.gave_up = covered, gave_up
        seat.save(update_fields=["covered", "gave_up"])
