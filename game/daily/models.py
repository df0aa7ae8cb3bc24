from datetime import date

from django.db import models
from django.db.models import Q

from game.players.models import Player
from game.players.names import MAX_NAME
from game.rules import Record, parse_rules
from game.tables.models import Match

from .clock import day_number
from .results import RESIGNED, HandRow, hand_rows


class Day(models.Model):
    """One day's deal. It is stored when first played, so that no later key or release alters it."""

    date = models.DateField(primary_key=True)
    seed = models.CharField(max_length=64, unique=True)
    rules = models.JSONField()
    dealer = models.PositiveSmallIntegerField()
    opponent = models.PositiveSmallIntegerField(help_text="the bot's level")

    par = models.SmallIntegerField(null=True, help_text="the top level's margin")
    par_scores = models.JSONField(default=list)
    par_moves = models.JSONField(default=list)
    # When a worker may next go on computing par. Null once par is known.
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


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def on_world_list(self, day: date) -> "AttemptQuerySet":
        """Best first."""
        # `listed` alone is not enough: a merged attempt still has the other player's choice.
        willing = Q(player__daily_profile=None) | Q(player__daily_profile__listed=True)
        shown = self.filter(willing, day=day, listed=True, player__barred=False)
        return shown.order_by("-margin", "finished_at")


class Attempt(models.Model):
    """A player's match on a day's deal. Only the first, begun on that day, is `counted`."""

    day = models.ForeignKey(Day, models.PROTECT, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts", db_index=False)
    match = models.OneToOneField(Match, models.CASCADE, related_name="attempt")
    counted = models.BooleanField()

    # Written when the match ends.
    margin = models.SmallIntegerField(null=True)
    progress = models.JSONField(default=list)
    finished_at = models.DateTimeField(null=True)
    # A copy of WorldListChoice.listed, so that one partial index can serve the world list.
    listed = models.BooleanField(default=False)

    objects = AttemptQuerySet.as_manager()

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
        return day_number(self.day_id)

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
    def grid(self) -> list[HandRow]:
        return hand_rows(self.progress)

    @property
    def scores(self) -> tuple[int, int]:
        mine, theirs = self.progress[-1][-1]
        return mine, theirs


class MarginCount(models.Model):
    """How many counted attempts of a day ended on one margin. Ranks are read from these."""

    day = models.ForeignKey(Day, models.CASCADE, related_name="+", db_index=False)
    margin = models.SmallIntegerField()
    players = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "margin"], name="one_tally_a_margin")]
        db_table = "daily_tally"

    def __str__(self) -> str:
        return f"{self.players} on {self.margin}"


class WorldListChoice(models.Model):
    """A player's choice about the world list. Until they make it, they are on it without a name."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="daily_profile")
    listed = models.BooleanField()
    name = models.CharField(max_length=MAX_NAME, blank=True, help_text="on the world list")

    class Meta:
        db_table = "daily_profile"

    def __str__(self) -> str:
        return f"World list choice of {self.player}"


def new_circle_code() -> str:
    """The first migration names this as a default, so it must stay. See game.circles.models."""
    raise NotImplementedError
