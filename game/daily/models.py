from django.db import models
from django.db.models import Q
from django.urls import reverse

from game.players.models import Player
from game.players.names import MAX_NAME
from game.rules import Record, parse_rules
from game.tables.models import Match
from game.web.codes import random_code

from .clock import number_of
from .results import RESIGNED, Row, grid_of

MAX_CIRCLE_NAME = 40
CODE_LENGTH = 14


class Day(models.Model):
    """Stored when its first player begins. No later key or release changes it."""

    date = models.DateField(primary_key=True)
    seed = models.CharField(max_length=64, unique=True)
    rules = models.JSONField()
    dealer = models.PositiveSmallIntegerField()
    opponent = models.PositiveSmallIntegerField(help_text="the bot's level")

    par = models.SmallIntegerField(null=True, help_text="the top level's margin")
    par_scores = models.JSONField(default=list)
    par_moves = models.JSONField(default=list)
    # When a worker may next take par further. Empty once it is known.
    par_due_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["par_due_at"], name="par_due", condition=Q(par_due_at__isnull=False)
            )
        ]

    def __str__(self) -> str:
        return self.date.isoformat()

    def record(self) -> Record:
        """The match before any move. It holds the seed."""
        return Record(parse_rules(self.rules), 2, self.dealer, self.seed)


class Attempt(models.Model):
    """One go at a day. Only the first, begun on the day itself, is `counted`."""

    day = models.ForeignKey(Day, models.PROTECT, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts", db_index=False)
    match = models.OneToOneField(Match, models.CASCADE, related_name="attempt")
    counted = models.BooleanField()

    # Written when the match ends.
    margin = models.SmallIntegerField(null=True)
    progress = models.JSONField(default=list)
    finished_at = models.DateTimeField(null=True)
    # Follows the player's Profile, so that one index holds the world list and nothing else.
    listed = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "day"], condition=Q(counted=True), name="one_counted_attempt"
            )
        ]
        indexes = [
            models.Index(fields=["player", "day"], name="attempts_of_player"),
            models.Index(
                fields=["day", "-margin", "finished_at"],
                name="world_list",
                condition=Q(listed=True),
            ),
        ]

    def __str__(self) -> str:
        return f"Attempt at {self.day_id}"

    @property
    def number(self) -> int:
        return number_of(self.day_id)

    @property
    def is_finished(self) -> bool:
        return self.margin is not None

    @property
    def resigned(self) -> bool:
        return self.margin == RESIGNED

    @property
    def won(self) -> bool:
        return self.margin is not None and self.margin > 0

    @property
    def grid(self) -> list[Row]:
        return grid_of(self.progress)

    @property
    def scores(self) -> tuple[int, int]:
        mine, theirs = self.progress[-1][-1]
        return mine, theirs


class Tally(models.Model):
    """How many counted attempts of a day ended on one margin. Ranks are read from these."""

    day = models.ForeignKey(Day, models.CASCADE, related_name="+", db_index=False)
    margin = models.SmallIntegerField()
    players = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "margin"], name="one_tally_a_margin")]

    def __str__(self) -> str:
        return f"{self.players} on {self.margin}"


class Profile(models.Model):
    """A player's choice about the world list. Until they make it, they are on it without a name."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="daily_profile")
    listed = models.BooleanField()
    name = models.CharField(max_length=MAX_NAME, blank=True, help_text="on the world list")

    def __str__(self) -> str:
        return f"Profile of {self.player}"


def new_circle_code() -> str:
    """One of about 2 ** 69."""
    return random_code(CODE_LENGTH)


class Circle(models.Model):
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_circle_code)
    name = models.CharField(max_length=MAX_CIRCLE_NAME)
    language = models.CharField(max_length=8, blank=True, help_text="of its link's preview")
    maker = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="circles_made")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("circle", args=[self.code])


class FormerLink(models.Model):
    """A code that a circle once had. It still opens the circle, for members only."""

    code = models.CharField(max_length=CODE_LENGTH, primary_key=True)
    circle = models.ForeignKey(Circle, models.CASCADE, related_name="former_links")

    def __str__(self) -> str:
        return f"Former link of {self.circle}"


class Member(models.Model):
    circle = models.ForeignKey(Circle, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    name = models.CharField(max_length=MAX_NAME, blank=True, help_text="in this circle")
    removed = models.BooleanField(default=False, help_text="the present link no longer admits them")
    joined_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["circle", "player"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.player} in {self.circle}"
