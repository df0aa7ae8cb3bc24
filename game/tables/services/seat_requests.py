"""Requests by watchers for a seat in a match in play."""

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
from ..open_seats import get_pending_request, is_vacant, open_seats
from ..participants import WatcherState
from ..table import Table, rebuild_snapshot
from . import presence
from .blocks import check_blocks, has_blocks
from .chat import make_unique_name, require_watcher_limit
from .locking import LockedMatch, lock_match, update_seat


@transaction.atomic
def ask(code: str, player: Player, number: int | None, name: str) -> Table:
    """A `number` of None withdraws the request."""
    lock_players(player.id)
    with lock_match(code) as locked:
        table = locked.table()
        watcher = table.get_watcher(player.id)
        if number is None:
            if watcher is None or watcher.asks is None:
                return table
            locked.update_watcher(player.id, asks=None)
            return locked.save()
        if number not in open_seats(table, player.id):
            raise Refusal(_("That seat cannot be asked for now."), 409)
        require_watcher_limit(table, player.id)
        check_blocks(table.kind, table.occupants, {player.id})
        if not is_vacant(table.occupants[number]):
            name = ""
        elif not name:
            raise Refusal(_("Type a name, so that the others know who you are."))
        locked.update_watcher(
            player.id, asks=number, name=name and make_unique_name(table, player.id, name)
        )
        return locked.save()


def decide(
    code: str, player_id: UUID, watcher_id: int | None, number: int | None, yes: bool
) -> Table:
    """Any seated person can answer a request, except one for their own seat."""
    with lock_match(code) as locked:
        own = locked.get_seat(player_id)
        locked.require_status(Status.PLAYING)
        table = locked.table()
        asker = next((each for each in table.watchers if each.id == watcher_id), None)
        if asker is None or number is None or get_pending_request(table, asker) != number:
            raise Refusal(_("That request no longer stands."), 409)
        if number == own.number:
            raise Refusal(_("That is your own seat."), 409)
        if yes and not has_blocks(table.kind, table.occupants, {asker.player}):
            _give_seat(locked, asker, number, own.number)
        else:
            locked.update_watcher(asker.player, asks=None, refusals=asker.refusals + 1)
        return locked.save()


def _give_seat(locked: LockedMatch, asker: WatcherState, number: int, by: int) -> None:
    seat, match, before = locked.seats[number], locked.match, locked.table()
    takes_over = is_vacant(before.occupants[number])
    for other in locked.watchers:
        if other.asks == number:
            locked.update_watcher(other.player_id, asks=None)
    locked.end_loan(number)
    update_seat(seat, covered=False, away_since=None)
    if takes_over and seat.player_id is None:
        portrait = Player.objects.get(id=asker.player).portrait
        update_seat(seat, player_id=asker.player, name=asker.name, portrait=portrait)
        update_seat(seat, level=None, gave_up=False, since=match.version)
        # Rebuild the statistics, so that the bot's plays do not count for the player.
        locked.snapshot = rebuild_snapshot(match)
        locked.change(snapshot=snapshots.encode(locked.snapshot))
    else:
        locked.update_watcher(
            asker.player, holds=True, took_over=takes_over, seat=number, since=match.version
        )
    if takes_over:
        locked.add_note(SeatEventType.TOOK_SEAT, seat=number, by=by, watcher_id=asker.id)
    else:
        locked.add_note(SeatEventType.BORROWED, seat=number, by=by)
    presence.mark_present(locked, asker.player)
    if before.turn == number:
        locked.change(turn_started_at=timezone.now())
