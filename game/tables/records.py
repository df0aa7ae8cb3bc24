"""A finished match as a downloadable record."""

from collections.abc import Sequence
from typing import Any

from game.rules import Record, record_to_json

from .models import Match


def export_record(match: Match) -> dict[str, Any]:
    seats = match.seats.values_list("name", "level")
    return build_document(match, match.record(), list(seats))


def build_document(
    match: Match, record: Record, seats: Sequence[tuple[str, int | None]]
) -> dict[str, Any]:
    """`seats` has each seat's name and level."""
    assert match.finished_at is not None, "the seed stays secret until the match is over"
    return record_to_json(record) | {
        "names": [name for name, _ in seats],
        "levels": [level for _, level in seats],
        "started": match.created_at.isoformat(timespec="seconds"),
        "finished": match.finished_at.isoformat(timespec="seconds"),
        "winner": match.winner,
        "ending": match.ending,
        "resigned": match.resigned,
        "assisted": match.assisted,
    }
