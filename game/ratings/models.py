from django.db import models
from django.db.models import Q

from game.players.models import Player
from game.tables.models import Match

from .scale import ESTABLISHED, Skill


class Rating(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    seats = models.PositiveSmallIntegerField()
    rating = models.FloatField()
    deviation = models.FloatField()
    matches = models.PositiveIntegerField(default=0)
    against_people = models.PositiveIntegerField(default=0)
    played_at = models.DateTimeField(null=True)
    listed = models.BooleanField(default=False, help_text="they chose to be on the leaderboard")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "seats"], name="one_rating")]
        indexes = [
            models.Index(fields=["seats", "-rating"], name="rating_board", condition=Q(listed=True))
        ]

    def __str__(self) -> str:
        return f"Rating of {self.player}"

    @property
    def skill(self) -> Skill:
        return Skill(self.rating, self.deviation)

    @property
    def shown(self) -> int:
        return round(self.rating)

    @property
    def is_provisional(self) -> bool:
        return self.matches < ESTABLISHED


class Change(models.Model):
    """What one match did to one rating."""

    rating = models.ForeignKey(Rating, models.CASCADE, related_name="changes", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="rating_changes")
    seat = models.PositiveSmallIntegerField()
    before = models.FloatField()
    after = models.FloatField()
    won = models.BooleanField(null=True, help_text="neither, if a partner left and the side lost")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rating", "match"], name="rated_once")]

    def __str__(self) -> str:
        return f"Change by {self.match}"

    @property
    def points(self) -> int:
        return round(self.after) - round(self.before)
