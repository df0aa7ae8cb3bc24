"""Replays a record, checks every move and reports the result."""

from typing import Any

from .errors import IllegalMove, RulesError
from .events import Played
from .records import record_from_json, replay


def audit(document: object | RulesError) -> dict[str, Any]:
    """Returns the result of one item from `read_records`, or its first error."""
    try:
        if isinstance(document, RulesError):
            raise document
        captures = 0
        for state, events in replay(record_from_json(document)):  # noqa: B007
            captures += isinstance(events[0], Played) and bool(events[0].play.takes)
    except RulesError as error:
        report: dict[str, Any] = {"error": str(error)}
        if "number" in error.values:
            report["move"] = error.values["number"]
        if isinstance(error.__cause__, IllegalMove):
            report["reason"] = error.__cause__.reason
        return report
    return {
        "chicas": [{"scores": list(each.scores), "winner": each.winner} for each in state.chicas],
        "endings": [chica.ending for chica in state.chicas],
        "winner": state.winner,
        "moves": state.ply,
        "captures": captures,
    }
