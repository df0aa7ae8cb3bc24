"""A player's matches for their data download, in a fixed number of queries."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from game.rules import Record, fingerprint

from .kinds import KINDS
from .models import LoggedMove, Match, Seat, Status
from .records import build_document
from .seat_stats import SeatStats
from .table import load_chat


class RowsByMatch:
    """Reads rows that begin with a match's id, one match after another, in the order of the ids."""

    def __init__(self, rows: QuerySet[Any, tuple[Any, ...]]) -> None:
        self._rows = rows.iterator()
        self._next = next(self._rows, None)

    def take(self, match_id: int) -> list[Any]:
        found = []
        while self._next and self._next[0] <= match_id:
            if self._next[0] == match_id:
                found.append(self._next[1:])
            self._next = next(self._rows, None)
        return found


def export_matches(player_id: UUID) -> Iterator[dict[str, Any]]:
    """Oldest first. A match has its record only if the player could download that at its table."""
    own = Seat.objects.filter(player=player_id)
    over = own.filter(finished_at__isnull=False).values("match")
    moves = LoggedMove.objects.filter(match__in=over).order_by("match", "ply")
    seats = Seat.objects.filter(match__in=over).order_by("match", "number")
    moves_of = RowsByMatch(moves.values_list("match", "text"))
    seats_of = RowsByMatch(seats.values_list("match", "name", "level"))
    hidden = {seed for kind in KINDS.values() for seed in kind.get_hidden_seeds(player_id)}
    for seat in (
        own.select_related("match").defer("match__snapshot").order_by("match").iterator(100)
    ):
        match, document = seat.match, _describe(seat)
        played = tuple(text for (text,) in moves_of.take(match.pk))
        # A match that ended after its moves were read counts as unfinished.
        is_whole = match.status == Status.FINISHED and len(played) == match.ply
        is_open = match.seed not in hidden or KINDS[match.kind].can_view(match, player_id)
        if is_whole and is_open:
            record = Record(match.ruleset, match.size, match.first_dealer, match.seed, played)
            document |= {name: getattr(seat, name) for name in SeatStats._fields}
            yield document | {"record": build_document(match, record, seats_of.take(match.pk))}
        else:
            yield document | {"moves_played": match.ply}


def export_chat(match: Match, seat: int | None, watcher_id: int = 0) -> list[str]:
    return [
        message.text or message.saying
        for message in load_chat(match)
        if message.watcher_id == watcher_id and seat in (None, message.seat)
    ]


def _describe(seat: Seat) -> dict[str, Any]:
    match = seat.match
    return {
        "code": match.code,
        "kind": match.kind,
        "status": match.status,
        "started": match.created_at.isoformat(timespec="seconds"),
        "rules": match.rules,
        "fingerprint": fingerprint(match.seed),
        "seat": seat.number,
        "name": seat.name,
        "said": export_chat(match, seat.number),
    }
