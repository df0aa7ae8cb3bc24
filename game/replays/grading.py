"""The part of a review that runs in the background pool, and so must not need Django."""

from itertools import islice
from typing import Any

from game.bots.review import review_decision
from game.rules import Record, parse_move_or_claim, replay, seat_view


def grade_moves(record: Record, start: int, count: int) -> list[dict[str, Any]]:
    """The decisions from ply `start` on. Each is judged from its mover's view, and nothing else."""
    turns = zip(replay(record), record.moves, strict=False)
    return [
        review_decision(seat_view(state, state.turn), parse_move_or_claim(move)).to_json()
        for (state, _), move in islice(turns, start, start + count)
    ]
