from typing import Any
from urllib.parse import parse_qs, urlsplit

from django.db import models, transaction
from django.db.models import Q
from django.urls import reverse

from game.players.locking import lock_players
from game.players.models import Player
from game.rules import Record, record_from_json
from game.tables.codes import new_code
from game.tables.models import Match

MAX_UPLOADS = 20


class ArrayLength(models.Func):
    """The length of the array in a JSONField."""

    function = "json_array_length"
    output_field = models.IntegerField()

    def as_postgresql(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, function="jsonb_array_length", **extra)


class UploadManager(models.Manager["Upload"]):
    @transaction.atomic
    def add_for_player(self, player: Player, documents: list[dict[str, Any]]) -> list["Upload"]:
        """Saves the records and deletes the player's oldest uploads over the limit.

        A record that was already uploaded keeps its URL and its review.
        """
        lock_players(player.id)
        existing, saved = list(self.filter(player=player)), list[Upload]()
        for document in documents:
            same = next((each for each in saved + existing if each.document == document), None)
            if same not in saved:
                saved.append(same or self.create(player=player, document=document))
        others = [upload.pk for upload in existing if upload not in saved]
        self.filter(pk__in=others[MAX_UPLOADS - len(saved) :]).delete()
        return saved


class Upload(models.Model):
    """An uploaded record. `document` is the result of `uploads.parse_upload`."""

    code = models.CharField(max_length=12, unique=True, default=new_code)
    player = models.ForeignKey(Player, models.CASCADE, related_name="uploads")
    document = models.JSONField()
    day = models.DateField(auto_now_add=True)

    objects = UploadManager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("uploaded", args=[self.code])

    def record(self) -> Record:
        return record_from_json(self.document)


class Review(models.Model):
    """The grades of all moves of a match or an upload. ReviewJob adds a few at a time."""

    match = models.OneToOneField(Match, models.CASCADE, null=True, related_name="review")
    upload = models.OneToOneField(Upload, models.CASCADE, null=True, related_name="review")
    decisions = models.JSONField(default=list, help_text="by ply, as far as it has got")
    accuracies = models.JSONField(null=True, help_text="by seat, once it is done")
    # A worker takes a lease by moving this forward. It is null when the review is done or has
    # failed.
    due_at = models.DateTimeField(null=True)
    failures = models.PositiveSmallIntegerField(default=0, help_text="in a row")

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], name="review_due", condition=Q(due_at__isnull=False))
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(match=None) ^ Q(upload=None), name="review_of_one_thing"
            )
        ]

    def __str__(self) -> str:
        return f"Review of {self.match or self.upload}"

    @property
    def is_done(self) -> bool:
        return self.accuracies is not None

    @property
    def is_running(self) -> bool:
        return self.due_at is not None


class RetryManager(models.Manager["Retry"]):
    def for_match(self, match: Match | None) -> "Retry | None":
        return self.select_related("origin").filter(match=match).first() if match else None


class Retry(models.Model):
    """Links a match started with "Try it again" to the position that it started from."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="retry")
    origin = models.ForeignKey(
        Match, models.SET_NULL, null=True, related_name="+", help_text="first dealt these cards"
    )
    moment = models.CharField(max_length=100, help_text="the address of the move in its replay")

    objects = RetryManager()

    class Meta:
        verbose_name_plural = "retries"

    def __str__(self) -> str:
        return f"Retry of {self.moment}"

    @property
    def first_ply(self) -> int:
        """The number of moves copied from the original match."""
        return int(parse_qs(urlsplit(self.moment).query)["move"][0]) - 1
