from uuid import UUID

from django.db import models
from django.db.models import Q

from game.players.models import Player
from game.tables.models import Match

from .scale import ESTABLISHED, SCALES, Skill, start_in_pairs


class RatingManager(models.Manager["Rating"]):
    def for_player(self, player_id: UUID) -> dict[int, "Rating"]:
        """By the number of seats. A rating that has no row yet is returned unsaved."""
        stored = {row.seats: row for row in self.filter(player=player_id)}
        rows = {
            seats: stored.get(seats)
            or Rating(player_id=player_id, seats=seats, **scale.newcomer._asdict())
            for seats, scale in SCALES.items()
        }
        # Until its first match, the rating for pairs is estimated from the two-seat one.
        if rows[4].played_at is None:
            rows[4].rating = start_in_pairs(rows[2].rating)
        return rows

    def create_missing(self, player_id: UUID) -> None:
        """Call it with the player locked, before a match. Its end cannot lock players any more."""
        for seats, scale in SCALES.items():
            self.get_or_create(player_id=player_id, seats=seats, defaults=scale.newcomer._asdict())


class Rating(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings", db_index=False)
    seats = models.PositiveSmallIntegerField()
    rating = models.FloatField()
    deviation = models.FloatField()
    matches = models.PositiveIntegerField(default=0)
    against_people = models.PositiveIntegerField(default=0)
    played_at = models.DateTimeField(null=True)
    listed = models.BooleanField(default=False, help_text="they chose to be on the leaderboard")

    objects = RatingManager()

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


class RatingChange(models.Model):
    """What one match did to one rating."""

    rating = models.ForeignKey(Rating, models.CASCADE, related_name="changes", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="rating_changes")
    seat = models.PositiveSmallIntegerField()
    before = models.FloatField()
    after = models.FloatField()
    won = models.BooleanField(null=True, help_text="neither, if a partner left and the side lost")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rating", "match"], name="rated_once")]
        db_table = "ratings_change"

    def __str__(self) -> str:
        return f"Change by {self.match}"

    @property
    def points(self) -> int:
        return round(self.after) - round(self.before)
