"""Moves, by people and by bots."""

from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from game.rules import Claim, Claimed, Move, Pick, Played, play, seat_view
from game.web.exceptions import Refusal
from game.words.seat_events import StandInReason

from ..models import LoggedMove, Status
from ..table import Table
from ..timing import get_bot_move_time, get_due_time, get_turn_start_after_claim
from . import absences
from .locking import LockedMatch, lock_match


def play_move(code: str, player_id: UUID, move: str | Pick, ply: int | None) -> Table:
    """Raises Refusal, or RulesError for a move that the rules do not allow."""
    with lock_match(code) as locked:
        seat = locked.get_seat(player_id)
        locked.require_status(Status.PLAYING)
        assert locked.snapshot is not None
        if ply != locked.match.ply:
            raise Refusal(_("The table had already moved on. This is how it stands now."), 409)
        if seat.number != locked.snapshot.state.turn:
            raise Refusal(_("It is not your turn yet."), 409)
        absences.dismiss_stand_in(locked, seat)
        state = locked.snapshot.state
        meant = move.meaning(seat_view(state, state.turn)) if isinstance(move, Pick) else move
        return _append(locked, meant)


def play_due_move(code: str, move: Move | Claim, ply: int) -> None:
    """Plays a bot's move, unless the turn has passed or gone back to a person meanwhile."""
    with lock_match(code) as locked:
        table = locked.table()
        due_at = get_due_time(table)
        if ply != table.ply or table.turn is None or not due_at or due_at > timezone.now():
            return
        occupant = table.occupants[table.turn]
        if get_bot_move_time(table) is None:
            absences.abandon(locked)
        elif occupant.player is None or occupant.covered:
            _append(locked, move, StandInReason.STAND_IN)
        elif isinstance(move, Claim) or absences.record_timeout(locked, locked.seats[table.turn]):
            _append(locked, move, StandInReason.CLOCK)


def _append(
    locked: LockedMatch, move: Move | Claim | str, bot: StandInReason | None = None
) -> Table:
    assert locked.snapshot is not None
    state, events = play(locked.snapshot.state, move)
    made, since = events[0], None
    assert isinstance(made, Played | Claimed)
    LoggedMove.objects.create(
        match=locked.match,
        ply=locked.match.ply,
        text=str(made.play.move if isinstance(made, Played) else Claim(made.cards)),
        by_bot=bot is not None,
        timed_out=bot is StandInReason.CLOCK,
        played_at=timezone.now(),
    )
    if isinstance(made, Claimed):
        since = get_turn_start_after_claim(locked.table(), bot is not None)
    reason = bot if locked.seats[made.seat].level is None else None
    return locked.advance(locked.snapshot.after(state, events, reason), since=since)


def mark_assisted(code: str) -> None:
    with lock_match(code) as locked:
        if not locked.match.assisted:
            locked.change(assisted=True)
            locked.save()
