"""The waiting room: who sits where, who is host, and when the match starts.

An action on a seat may give the `tag` of whoever it expects there, and is refused if that changed.
"""

from contextlib import suppress
from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.notifications import services
from game.players import permissions
from game.players.identity import hold
from game.players.models import Player
from game.players.names import distinct_name
from game.web.exceptions import Refusal
from game.words.seat_events import Happening

from ..kinds import KINDS
from ..models import Seat, Status
from ..participants import Sitter
from ..table import Table
from ..timing import due_time
from . import presence
from .chat import move_remarks
from .creation import STAND_IN, begin_if_ready, call_the_missing, topic_of
from .locking import Draft, editing, update


@transaction.atomic
def join(code: str, player: Player, name: str, number: int | None = None) -> Table:
    """Takes that seat if it is still free, or else the first that is."""
    hold(player.id)
    with editing(code) as draft:
        table, match = draft.table(), draft.match
        if table.seat_of(player.id) is not None:
            return table
        if (known := table.watcher(player.id)) and known.removed:
            raise Refusal(_("The host removed you from this table."), 403)
        free = [n for n, sitter in enumerate(table.sitters) if sitter.is_free]
        if table.status != Status.WAITING or not free:
            raise Refusal(_("Someone else took the last seat. You can stay and watch."), 409)
        if match.public:
            permissions.admit(player, name)
            if permissions.kept_from(player.id) & {sitter.player for sitter in table.sitters}:
                raise Refusal(_("You cannot sit at this table."), 403)
        name = distinct_name(name, (sitter.name for sitter in table.sitters))
        seat = draft.seats[number if number is not None and number in free else free[0]]
        _occupy(seat, Sitter(player.id, name, portrait=player.portrait, since=match.version))
        presence.attend(draft, player.id)
        services.withdraw(topic_of(match), [player.id])
        return _save_seating(draft, starting=match.size == 2)


def swap(
    code: str, guest: UUID, first: int, second: int, tags: tuple[str, str] = ("", "")
) -> Table:
    """The host may swap any two seats. Anyone may move to a seat that no person has."""
    with editing(code) as draft:
        draft.require(Status.WAITING)
        own, sitters = draft.seat_of(guest), draft.table().sitters
        one, other = _seat(draft, first, tags[0]), _seat(draft, second, tags[1])
        if own is not one or other.player_id:
            draft.require_host(guest)
        # A player may never be in two seats, even between two statements.
        _occupy(one, Sitter())
        _occupy(other, sitters[first])
        _occupy(one, sitters[second])
        move_remarks(draft, {first: second, second: first})
        if draft.match.host in (first, second):
            draft.change(host=second if draft.match.host == first else first)
        return _save_seating(draft)


def fill(code: str, guest: UUID, number: int, level: int | None, tag: str = "") -> Table:
    """The host puts a bot in a seat or, without a level, empties it."""
    with editing(code) as draft:
        draft.require(Status.WAITING)
        draft.require_host(guest)
        if number == draft.match.host:
            raise Refusal(_("That is your own seat."), 409)
        seat = _seat(draft, number, tag)
        if seat.player_id:
            # Someone who was only away has done nothing wrong, and may take a free seat later.
            gone = draft.onlooker(seat.player_id, name=seat.name, removed=not seat.away_since)
            draft.note(Happening.REMOVED, onlooker=gone.pk)
            text, path = gettext_noop("The host removed you from a table."), f"/t/{code}/"
            services.notify(
                [seat.player_id], topic_of(draft.match), text, gettext_noop("See"), path
            )
        _occupy(seat, Sitter(level=level))
        move_remarks(draft, {number: None})
        return _save_seating(draft)


def leave(code: str, guest: UUID) -> None:
    with editing(code) as draft:
        draft.require(Status.WAITING)
        _walk_out(draft, draft.seat_of(guest))


def free_seats_left_before(code: str, moment: datetime) -> None:
    """For a room that people come back to, where those who went home must not fill the seats."""
    with suppress(Refusal), editing(code) as draft:
        draft.require(Status.WAITING)
        for seat in draft.seats:
            if seat.away_since and seat.away_since < moment:
                _walk_out(draft, seat)


def _walk_out(draft: Draft, seat: Seat) -> None:
    assert seat.player_id is not None
    draft.note(Happening.WALKED_OUT, onlooker=draft.onlooker(seat.player_id, name=seat.name).pk)
    vacate(draft, seat)


def vacate(draft: Draft, seat: Seat) -> None:
    """Frees a person's seat in a waiting room. The last to leave closes the table."""
    _occupy(seat, Sitter())
    move_remarks(draft, {seat.number: None})
    if seat.number == draft.match.host:
        draft.change(host=_next_host(draft))
    _save_seating(draft)
    if not any(each.player_id for each in draft.seats):
        services.withdraw(topic_of(draft.match))
        draft.match.delete()


def start(code: str, guest: UUID) -> Table:
    """Bots take the free seats. It begins at once, or when whoever is away comes back."""
    with editing(code) as draft:
        draft.require(Status.WAITING)
        draft.require_host(guest)
        for seat in draft.seats:
            if seat.player_id is None and seat.level is None:
                _occupy(seat, STAND_IN)
        presence.attend(draft, guest)
        draft.change(starting=True)
        call_the_missing(draft)
        return begin_if_ready(draft)


def set_public(code: str, guest: UUID, public: bool) -> Table:
    with editing(code) as draft:
        draft.require(Status.WAITING)
        draft.require_host(guest)
        if public and not KINDS[draft.match.kind].may_be_listed:
            raise Refusal(_("This table cannot be made public."), 403)
        if public and not draft.match.public:
            for seat in draft.seats:
                permissions.admit(seat.player, seat.name)
            # Those who have left did not give their names to strangers.
            draft.change(notes=[])
            draft.note(Happening.LISTED)
        draft.change(public=public, open_chat=False)
        return draft.save()


def replace_absent_host(code: str) -> None:
    with editing(code) as draft:
        due_at = due_time(draft.table())
        if draft.match.status == Status.WAITING and due_at and due_at <= timezone.now():
            draft.change(host=_next_host(draft))
            draft.save()


def change_portrait(player: UUID, portrait: int) -> None:
    """At all their tables. Those still in play are told."""
    seats = Seat.objects.filter(player=player)
    for code in seats.exclude(match__status=Status.FINISHED).values_list("match__code", flat=True):
        with suppress(Refusal), editing(code) as draft:
            update(draft.seat_of(player), portrait=portrait)
            draft.save()
    seats.filter(match__status=Status.FINISHED).update(portrait=portrait)


def _next_host(draft: Draft) -> int | None:
    people = [seat for seat in draft.seats if seat.player_id]
    return min(people, key=lambda seat: seat.away_since is not None).number if people else None


def _seat(draft: Draft, number: int, tag: str) -> Seat:
    if number not in range(draft.match.size):
        raise Refusal(_("There is no such seat at this table."))
    if tag and tag != Sitter.on(draft.seats[number]).tag:
        raise Refusal(_("The seats had just changed, so nothing was done. Look again."), 409)
    return draft.seats[number]


def _occupy(seat: Seat, sitter: Sitter) -> None:
    same = ("name", "portrait", "level", "away_since", "distracted", "since")
    update(seat, player_id=sitter.player, **{name: getattr(sitter, name) for name in same})


def _save_seating(draft: Draft, starting: bool = False) -> Table:
    # Other people, or other partners, start another series, and wait for the host's word again.
    draft.change(tally=[], starting=starting)
    if starting:
        call_the_missing(draft)
    return begin_if_ready(draft)
