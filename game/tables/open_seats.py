"""Which seats of a match in play a watcher may ask for."""

from uuid import UUID

from .kinds import KINDS
from .models import Status
from .participants import Occupant, WatcherState
from .table import Table

MAX_REFUSALS = 3


def is_vacant(occupant: Occupant) -> bool:
    """True for the seat of a bot, or of a player who has left for good."""
    return occupant.player is None or occupant.left


def open_seats(table: Table, player_id: UUID | None) -> list[int]:
    """The seats that this visitor may ask for. Nobody may see the cards of two seats."""
    if table.status != Status.PLAYING or table.public or not KINDS[table.kind].seat_requests:
        return []
    if player_id and any(
        player_id in (each.player, each.owner, each.left_by) for each in table.occupants
    ):
        return []
    watcher = table.get_watcher(player_id)
    if watcher and (watcher.removed or watcher.took_over or watcher.refusals >= MAX_REFUSALS):
        return []
    return [
        number
        for number, occupant in enumerate(table.occupants)
        if (is_vacant(occupant) or occupant.away_since)
        and (watcher is None or watcher.seat in (None, number))
    ]


def get_pending_request(table: Table, watcher: WatcherState) -> int | None:
    """The seat that the watcher asks for. A request to borrow a seat ends if its owner leaves."""
    number = watcher.asks
    if number is None or number not in open_seats(table, watcher.player):
        return None
    return number if bool(watcher.name) == is_vacant(table.occupants[number]) else None
