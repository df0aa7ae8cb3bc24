"""A watcher takes a seat in play: a bot's, or that of someone who is away and may be themself."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from game.players.guests import hold
from game.players.models import Player
from game.web.refusals import Refusal
from game.words.happenings import Happening

from .. import snapshots
from ..models import Onlooker, Status
from ..requests import needs_a_name, open_seats
from ..table import Table, rebuilt_snapshot
from . import presence
from .absences import regain
from .editing import Draft, editing, update
from .talk import name_for


@transaction.atomic
def ask(code: str, player: Player, number: int | None, name: str) -> Table:
    """Without a seat's number, it withdraws the request."""
    hold(player.id)
    with editing(code) as draft:
        table = draft.table()
        known = table.watcher(player.id)
        if number is None:
            if known is None or known.asks is None:
                return table
            draft.onlooker(player.id, asks=None)
            return draft.save()
        if number not in open_seats(table, player.id):
            raise Refusal(_("That seat cannot be asked for now."), 409)
        if not needs_a_name(table.sitters[number]):
            name = ""
        elif not name:
            raise Refusal(_("Type a name, so that the others know who you are."))
        draft.onlooker(player.id, asks=number, name=name and name_for(table, player.id, name))
        return draft.save()


def decide(code: str, guest: UUID, onlooker: int | None, number: int | None, yes: bool) -> Table:
    """Any other person with a seat may answer that watcher's request for that seat."""
    with editing(code) as draft:
        own = draft.seat_of(guest)
        draft.require(Status.PLAYING)
        row = next((o for o in draft.onlookers if (o.pk, o.asks) == (onlooker, number)), None)
        if row is None or number is None or number not in open_seats(draft.table(), row.player_id):
            raise Refusal(_("That request no longer stands."), 409)
        if number == own.number:
            raise Refusal(_("That is your own seat."), 409)
        if yes:
            _hand_over(draft, row, number, own.number)
        else:
            draft.onlooker(row.player_id, asks=None, refusals=row.refusals + 1)
        return draft.save()


def _hand_over(draft: Draft, row: Onlooker, number: int, by: int) -> None:
    seat, match = draft.seats[number], draft.match
    for other in draft.onlookers:
        if other.asks == number or (other.holds and other.seat == number):
            draft.onlooker(other.player_id, asks=None, holds=False)
    if seat.player_id is None:
        portrait = row.player.portrait
        update(seat, player_id=row.player_id, name=row.name, portrait=portrait, level=None)
        update(seat, since=match.version)
        # What the bot did is no credit of theirs.
        draft.snapshot = rebuilt_snapshot(match)
        draft.change(snapshot=snapshots.encode(draft.snapshot))
    else:
        draft.onlooker(row.player_id, holds=True, seat=number, since=match.version)
    what = Happening.TOOK_SEAT if row.name else Happening.BORROWED
    draft.note(what, seat=number, by=by, onlooker=row.pk if row.name else 0)
    update(seat, away_since=None)
    regain(draft, seat, quietly=True)
    presence.attend(draft, row.player_id)
    if draft.table().turn == number:
        draft.change(turn_started_at=timezone.now())
