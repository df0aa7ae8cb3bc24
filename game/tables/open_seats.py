"""Which seats of a match in play a watcher may ask for."""

from uuid import UUID

from .kinds import KINDS
from .models import Status
from .participants import Sitter, Watcher
from .table import Table

MOST_REFUSALS = 3


def needs_a_name(sitter: Sitter) -> bool:
    """A bot's seat, and not that of someone who is only away."""
    return sitter.player is None or sitter.left


def open_seats(table: Table, guest: UUID | None) -> list[int]:
    """Nobody gets to see the cards of two seats."""
    if table.status != Status.PLAYING or table.public or not KINDS[table.kind].lends:
        return []
    if guest and any(guest in (sitter.player, sitter.owner) for sitter in table.sitters):
        return []
    known = table.watcher(guest)
    if known and (known.removed or known.refusals >= MOST_REFUSALS):
        return []
    return [
        number
        for number, sitter in enumerate(table.sitters)
        if (needs_a_name(sitter) or sitter.away_since)
        and (known is None or known.seat in (None, number))
    ]


def standing_request(table: Table, watcher: Watcher) -> int | None:
    """The seat that they ask for. "That's me" is no request for a seat that has since been left."""
    number = watcher.asks
    if number is None or number not in open_seats(table, watcher.player):
        return None
    return number if bool(watcher.name) == needs_a_name(table.sitters[number]) else None
