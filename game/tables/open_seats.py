"""Which seats of a match in play a watcher may ask for."""

from uuid import UUID

from .kinds import KINDS
from .models import Status
from .participants import Occupant, WatcherState
from .table import Table

MOST_REFUSALS = 3


def needs_a_name(occupant: Occupant) -> bool:
    """A bot's seat, and not that of someone who is only away."""
    return occupant.player is None or occupant.left


def open_seats(table: Table, player_id: UUID | None) -> list[int]:
    """Nobody gets to see the cards of two seats."""
    if table.status != Status.PLAYING or table.public or not KINDS[table.kind].seat_requests:
        return []
    if player_id and any(
        player_id in (occupant.player, occupant.owner) for occupant in table.occupants
    ):
        return []
    known = table.watcher(player_id)
    if known and (known.removed or known.refusals >= MOST_REFUSALS):
        return []
    return [
        number
        for number, occupant in enumerate(table.occupants)
        if (needs_a_name(occupant) or occupant.away_since)
        and (known is None or known.seat in (None, number))
    ]


def standing_request(table: Table, watcher: WatcherState) -> int | None:
    """The seat that they ask for. "That's me" is no request for a seat that has since been left."""
    number = watcher.asks
    if number is None or number not in open_seats(table, watcher.player):
        return None
    return number if bool(watcher.name) == needs_a_name(table.occupants[number]) else None
