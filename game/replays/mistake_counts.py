"""Counts a player's mistakes by kind, over several reviewed matches."""

from collections import Counter
from collections.abc import Sequence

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
        for (state, _), data in zip(replay(record), decisions, strict=False):
            is_own = state.turn == seat.number and (match.pk, state.ply) not in by_bot
            if is_own and (decision := Decision.from_json(data)).is_fault:
                view = seat_view(state, seat.number)
                counts[explain_mistake(view, decision.move, decision.best).kind] += 1
    return counts
