"""Counts a player's mistakes by kind, over several reviewed matches."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from game.bots.mistakes import MistakeKind, explain_mistake
from game.bots.review import Decision
from game.rules import Record, replay, seat_view
from game.tables.models import LoggedMove, Seat

from .models import Review


def count_mistakes(seats: Sequence[Seat]) -> Counter[MistakeKind]:
    """Two queries for any number of seats. Each match has a finished review, and is no retry."""
    matches = [seat.match_id for seat in seats]
    stored = dict(Review.objects.filter(match__in=matches).values_list("match", "decisions"))
    # Nobody is graded on a stand-in's move.
    by_bot = set(
        LoggedMove.objects.filter(match__in=matches, by_bot=True).values_list("match", "ply")
    )
    counts = Counter[MistakeKind]()
    for seat in seats:
        match, decisions = seat.match, stored.get(seat.match_id, [])
        moves = tuple(data["move"] for data in decisions)
        record = Record(match.ruleset, match.size, match.first_dealer, match.seed, moves)
        own = (
            (ply, Decision.from_json(data))
            for ply, data in enumerate(decisions)
            if data["seat"] == seat.number and (match.pk, ply) not in by_bot
        )
        counts.update(_find_kinds(record, tuple(each for each in own if each[1].is_fault)))
    return counts


@lru_cache(256)
def _find_kinds(record: Record, mistakes: tuple[tuple[int, Decision], ...]) -> list[MistakeKind]:
    """Cached, because it replays the match, and a player's latest matches change one at a time."""
    states = [state for state, _ in replay(record)] if mistakes else []
    return [
        explain_mistake(seat_view(states[ply], each.seat), each.move, each.best).kind
        for ply, each in mistakes
    ]
