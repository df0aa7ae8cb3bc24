"""A watcher takes a seat in play: a bot's, or that of someone who is away and may be themself."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from game.players.locking import lock_players
from game.players.models import Player
from game.web.exceptions import Refusal
from game.words.seat_events import SeatEventType

from .. import snapshots
from ..models import Status
from ..open_seats import needs_a_name, open_seats, standing_request
from ..participants import WatcherState
from ..table import Table, rebuild_snapshot
from . import presence
from .chat import name_for, require_room
from .locking import LockedMatch, lock_match, update


@transaction.atomic
def ask(code: str, player: Player, number: int | None, name: str) -> Table:
    """Without a seat's number, it withdraws the request."""
    lock_players(player.id)
    with lock_match(code) as locked:
        table = locked.table()
        known = table.watcher(player.id)
        if number is None:
            if known is None or known.asks is None:
                return table
            locked.onlooker(player.id, asks=None)
            return locked.save()
        if number not in open_seats(table, player.id):
            raise Refusal(_("That seat cannot be asked for now."), 409)
        require_room(table, player.id)
        if not needs_a_name(table.occupants[number]):
            name = ""
        elif not name:
            raise Refusal(_("Type a name, so that the others know who you are."))
        locked.onlooker(player.id, asks=number, name=name and name_for(table, player.id, name))
        return locked.save()


def decide(
    code: str, player_id: UUID, onlooker: int | None, number: int | None, yes: bool
) -> Table:
    """Any other person with a seat may answer that watcher's request for that seat."""
    with lock_match(code) as locked:
        own = locked.seat_of(player_id)
        locked.require(Status.PLAYING)
        table = locked.table()
        asker = next((each for each in table.watchers if each.id == onlooker), None)
        if asker is None or number is None or standing_request(table, asker) != number:
            raise Refusal(_("That request no longer stands."), 409)
        if number == own.number:
            raise Refusal(_("That is your own seat."), 409)
        if yes:
            _hand_over(locked, asker, number, own.number)
        else:
            locked.onlooker(asker.player, asks=None, refusals=asker.refusals + 1)
        return locked.save()


def _hand_over(locked: LockedMatch, asker: WatcherState, number: int, by: int) -> None:
    seat, match, before = locked.seats[number], locked.match, locked.table()
    for other in locked.watchers:
        if other.asks == number or (other.holds and other.seat == number):
            locked.onlooker(other.player_id, asks=None, holds=False)
    name, values = asker.name, dict[str, object](covered=False, away_since=None)
    if seat.player_id is None:
        portrait = Player.objects.get(id=asker.player).portrait
        values |= {"player_id": asker.player, "name": name, "portrait": portrait}
        update(seat, **values, level=None, since=match.version)
        # What the bot did is no credit of theirs.
        locked.snapshot = rebuild_snapshot(match)
        locked.change(snapshot=snapshots.encode(locked.snapshot))
    else:
        if seat.gave_up:
            # Whoever took it over may in turn change phones, and keeps their own name.
            name = name or before.occupants[number].name
        update(seat, **values)
        locked.onlooker(asker.player, name=name, holds=True, seat=number, since=match.version)
    what = SeatEventType.TOOK_SEAT if asker.name else SeatEventType.BORROWED
    locked.note(what, seat=number, by=by, onlooker=asker.id if name else 0)
    presence.attend(locked, asker.player)
    if before.turn == number:
        locked.change(turn_started_at=timezone.now())
