"""A finished match as a downloadable record."""

from typing import Any

from game.rules import record_to_json

from .models import Match


def export_record(match: Match) -> dict[str, Any]:
    assert match.finished_at is not None, "the seed stays secret until the match is over"
    seats = list(match.seats.all())
    return record_to_json(match.record()) | {
        "names": [seat.name for seat in seats],
        "levels": [seat.level for seat in seats],
        "started": match.created_at.isoformat(timespec="seconds"),
        "finished": match.finished_at.isoformat(timespec="seconds"),
        "winner": match.winner,
        "ending": match.ending,
        "resigned": match.resigned,
        "assisted": match.assisted,
    }
