from uuid import UUID

from django.db import models
from django.utils import timezone

from game.bots.puzzles import Theme
from game.players.models import Player
from game.ratings.scale import Skill

from .scale import NEWCOMER


class PuzzleAttemptQuerySet(models.QuerySet["PuzzleAttempt"]):
    def finished_by(self, player_id: UUID) -> "PuzzleAttemptQuerySet":
        """The attempts that were rated, oldest first."""
        return self.filter(player=player_id, finished_at__isnull=False).order_by(
            "finished_at", "pk"
        )

    def skill_of(self, player_id: UUID) -> Skill:
        """A player's puzzle rating is that of their latest finished attempt."""
        latest = self.finished_by(player_id).values_list("rating_after", "deviation_after").last()
        rating, deviation = latest or (None, None)
        return NEWCOMER if rating is None or deviation is None else Skill(rating, deviation)


class PuzzleAttempt(models.Model):
    """A player's history with one puzzle. Only the first try is rated."""

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="puzzle_attempts", db_index=False
    )
    puzzle_id = models.CharField(max_length=10, help_text="its id in the file of puzzles")
    theme = models.CharField(max_length=20, choices=[(each.value, each.value) for each in Theme])

    # The result of the first try. These are set once, when it ends.
    finished_at = models.DateTimeField(null=True)
    solved = models.BooleanField(null=True)
    rating_before = models.FloatField(null=True)
    rating_after = models.FloatField(null=True)
    deviation_after = models.FloatField(null=True)
    puzzle_rating = models.FloatField(null=True)
    puzzle_deviation = models.FloatField(null=True)

    # The latest try.
    tries = models.PositiveIntegerField(default=1)
    moves = models.CharField(max_length=200, blank=True, help_text="of both sides")
    is_over = models.BooleanField(default=False)
    played_at = models.DateTimeField()
    due_at = models.DateTimeField(null=True, help_text="when a failed puzzle comes back")

    objects = PuzzleAttemptQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "puzzle_id"], name="one_puzzle_attempt")
        ]
        indexes = [models.Index(fields=["player", "finished_at"], name="puzzle_history")]

    def __str__(self) -> str:
        return f"Attempt at puzzle {self.puzzle_id}"

    @property
    def is_due(self) -> bool:
        return self.due_at is not None and self.due_at <= timezone.now()

    @property
    def points(self) -> int:
        """What the first try did to the player's rating."""
        assert self.rating_after is not None and self.rating_before is not None
        return round(self.rating_after) - round(self.rating_before)


class PuzzleRating(models.Model):
    """A puzzle's rating once someone has tried it. Until then it has the file's estimate."""

    puzzle_id = models.CharField(max_length=10, primary_key=True)
    rating = models.FloatField()
    deviation = models.FloatField()

    def __str__(self) -> str:
        return f"Rating of puzzle {self.puzzle_id}"
