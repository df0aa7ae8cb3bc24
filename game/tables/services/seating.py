"""The waiting room: who sits where, who is host, and when the match starts."""

from contextlib import suppress
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from game.players.guests import hold
from game.players.models import Player
from game.players.names import distinct_name
from game.web.refusals import Refusal

from ..models import Seat, Status
from ..table import Sitter, Table
from ..timing import due_time
from .editing import Draft, editing
from .opening import STAND_IN, begin
from .talk import move_remarks


@transaction.atomic
def join(code: str, player: Player, name: str, number: int | None = None) -> Table:
    """Takes that seat if it is still free, or else the first that is."""
    hold(player.id)
    with editing(code) as draft:
        table = draft.table()
        if table.seat_of(player.id) is not None:
            return table
        free = [n for n, sitter in enumerate(table.sitters) if sitter.is_free]
        if table.status != Status.WAITING or not free:
            raise Refusal(_("Someone else took the last seat. You can stay and watch."), 409)
        name = distinct_name(name, (sitter.name for sitter in table.sitters))
        seat = draft.seats[number if number is not None and number in free else free[0]]
        _occupy(seat, Sitter(player.id, name, away_since=timezone.now(), portrait=player.portrait))
        return begin(draft) if draft.match.size == 2 else _save_seating(draft)


def swap(code: str, guest: UUID, first: int, second: int) -> Table:
    """The host may swap any two seats. Anyone may move to a seat that no person has."""
    with editing(code) as draft:
        draft.require(Status.WAITING)
        one, other = _seat(draft, first), _seat(draft, second)
        if draft.seat_of(guest) is not one or other.player_id:
            _require_host(draft, guest)
        sitters = draft.table().sitters
        # A player may never be in two seats, even between two statements.
        _occupy(one, Sitter())
        _occupy(other, sitters[first])
        _occupy(one, sitters[second])
        move_remarks(draft.match, {first: second, second: first})
        if draft.match.host in (first, second):
            draft.match.host = second if draft.match.host == first else first
        return _save_seating(draft)


def fill(code: str, guest: UUID, number: int, level: int | None) -> Table:
    """The host puts a bot in a seat or, without a level, empties it."""
    with editing(code) as draft:
        draft.require(Status.WAITING)
        _require_host(draft, guest)
        if number == draft.match.host:
            raise Refusal(_("That is your own seat."), 409)
        _occupy(_seat(draft, number), Sitter(level=level))
        move_remarks(draft.match, {number: None})
        return _save_seating(draft)


def leave(code: str, guest: UUID) -> None:
    with editing(code) as draft:
        draft.require(Status.WAITING)
        vacate(draft, draft.seat_of(guest))


def vacate(draft: Draft, seat: Seat) -> None:
    """Frees a person's seat in a waiting room. The last to leave closes the table."""
    _occupy(seat, Sitter())
    move_remarks(draft.match, {seat.number: None})
    if seat.number == draft.match.host:
        draft.match.host = _next_host(draft)
    _save_seating(draft)
    if draft.match.host is None:
        draft.match.delete()


def start(code: str, guest: UUID) -> Table:
    with editing(code) as draft:
        draft.require(Status.WAITING)
        _require_host(draft, guest)
        for seat in draft.seats:
            if seat.player_id is None and seat.level is None:
                _occupy(seat, STAND_IN)
        return begin(draft)


def set_public(code: str, guest: UUID, public: bool) -> Table:
    with editing(code) as draft:
        draft.require(Status.WAITING)
        _require_host(draft, guest)
        draft.match.public = public
        return draft.save("public")


def replace_absent_host(code: str) -> None:
    with editing(code) as draft:
        due_at = due_time(draft.table())
        if draft.match.status == Status.WAITING and due_at and due_at <= timezone.now():
            draft.match.host = _next_host(draft)
            draft.save("host")


def change_portrait(player: UUID, portrait: int) -> None:
    """At all their tables. Those still in play are told."""
    seats = Seat.objects.filter(player=player)
    for code in seats.exclude(match__status=Status.FINISHED).values_list("match__code", flat=True):
        with suppress(Refusal), editing(code) as draft:
            seat = draft.seat_of(player)
            seat.portrait = portrait
            seat.save(update_fields=["portrait"])
            draft.save()
    seats.filter(match__status=Status.FINISHED).update(portrait=portrait)


def _next_host(draft: Draft) -> int | None:
    people = [seat for seat in draft.seats if seat.player_id]
    return min(people, key=lambda seat: seat.away_since is not None).number if people else None


def _require_host(draft: Draft, guest: UUID) -> None:
    if draft.seat_of(guest).number != draft.match.host:
        raise Refusal(_("Only the host can do that."), 403)


def _seat(draft: Draft, number: int) -> Seat:
    if number not in range(draft.match.size):
        raise Refusal(_("There is no such seat at this table."))
    return draft.seats[number]


def _occupy(seat: Seat, sitter: Sitter) -> None:
    seat.player_id, seat.name, seat.portrait = sitter.player, sitter.name, sitter.portrait
    seat.level, seat.away_since = sitter.level, sitter.away_since
    seat.save(update_fields=["player", "name", "portrait", "level", "away_since"])


def _save_seating(draft: Draft) -> Table:
    # Other people, or other partners, start another series.
    draft.match.tally = []
    return draft.save("host", "tally", "talk")
