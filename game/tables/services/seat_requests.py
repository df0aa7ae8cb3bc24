"""A watcher takes a seat in play: a bot's, or that of someone who is away and may be themself."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from game.players.identity import hold
from game.players.models import Player
from game.web.exceptions import Refusal
from game.words.seat_events import Happening

from .. import snapshots
from ..models import Status
from ..open_seats import needs_a_name, open_seats, standing_request
from ..participants import Watcher
from ..table import Table, rebuilt_snapshot
from . import presence
from .chat import name_for, require_room
from .locking import Draft, editing, update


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
        require_room(table, player.id)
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
        table = draft.table()
        asker = next((each for each in table.watchers if each.id == onlooker), None)
        if asker is None or number is None or standing_request(table, asker) != number:
            raise Refusal(_("That request no longer stands."), 409)
        if number == own.number:
            raise Refusal(_("That is your own seat."), 409)
        if yes:
            _hand_over(draft, asker, number, own.number)
        else:
            draft.onlooker(asker.player, asks=None, refusals=asker.refusals + 1)
        return draft.save()


def _hand_over(draft: Draft, asker: Watcher, number: int, by: int) -> None:
    seat, match, before = draft.seats[number], draft.match, draft.table()
    for other in draft.onlookers:
        if other.asks == number or (other.holds and other.seat == number):
            draft.onlooker(other.player_id, asks=None, holds=False)
    name, values = asker.name, dict[str, object](covered=False, away_since=None)
    if seat.player_id is None:
        portrait = Player.objects.get(id=asker.player).portrait
        values |= {"player_id": asker.player, "name": name, "portrait": portrait}
        update(seat, **values, level=None, since=match.version)
        # What the bot did is no credit of theirs.
        draft.snapshot = rebuilt_snapshot(match)
        draft.change(snapshot=snapshots.encode(draft.snapshot))
    else:
        if seat.gave_up:
            # Whoever took it over may in turn change phones, and keeps their own name.
            name = name or before.sitters[number].name
        update(seat, **values)
        draft.onlooker(asker.player, name=name, holds=True, seat=number, since=match.version)
    what = Happening.TOOK_SEAT if asker.name else Happening.BORROWED
    draft.note(what, seat=number, by=by, onlooker=asker.id if name else 0)
    presence.attend(draft, asker.player)
    if before.turn == number:
        draft.change(turn_started_at=timezone.now())
