from typing import Any
from uuid import UUID

from django.db.models import F
from django.utils.translation import ngettext

from game.players.player_data import PlayerDataHandler
from game.ratings.scale import Skill

from .models import PuzzleAttempt
from .scale import NEWCOMER, rate


class PuzzleData(PlayerDataHandler):
    """A player has at most one row for each puzzle, so every step here has a bounded size."""

    pointers = [(PuzzleAttempt, "player")]

    def summary(self, player_id: UUID) -> list[str]:
        count = PuzzleAttempt.objects.finished_by(player_id).count()
        text = ngettext("%(count)s puzzle", "%(count)s puzzles", count)
        return [text % {"count": count}] if count else []

    def merge(self, old: UUID, new: UUID) -> None:
        """Of two attempts at a puzzle, the first to finish counts. The rating is computed anew."""
        if not PuzzleAttempt.objects.filter(player=old).exists():
            return
        both = PuzzleAttempt.objects.filter(player__in=[old, new])
        kept: dict[str, PuzzleAttempt] = {}
        for attempt in both.order_by(F("finished_at").asc(nulls_last=True), "pk"):
            kept.setdefault(attempt.puzzle_id, attempt)
        skill = NEWCOMER
        for attempt in kept.values():
            attempt.player_id = new
            if attempt.puzzle_rating is not None and attempt.puzzle_deviation is not None:
                attempt.rating_before = skill.rating
                puzzle = Skill(attempt.puzzle_rating, attempt.puzzle_deviation)
                skill, _ = rate(skill, puzzle, bool(attempt.solved))
                attempt.rating_after, attempt.deviation_after = skill
        # Much quicker than bulk_update, and every table waits for a write on SQLite.
        both.delete()
        PuzzleAttempt.objects.bulk_create(kept.values())

    def export(self, player_id: UUID, document: dict[str, Any]) -> None:
        document["puzzles"] = [
            {
                "puzzle": each.puzzle_id,
                "theme": each.theme,
                "finished": each.finished_at and each.finished_at.isoformat(timespec="seconds"),
                "solved": each.solved,
                "rating_after": each.rating_after and round(each.rating_after),
                "tries": each.tries,
                "latest_moves": each.moves.split(),
            }
            for each in PuzzleAttempt.objects.filter(player=player_id).order_by("pk")
        ]

    def erase(self, player_id: UUID) -> bool:
        PuzzleAttempt.objects.filter(player=player_id).delete()
        return True
