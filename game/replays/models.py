from typing import Any
from urllib.parse import parse_qs, urlsplit

from django.db import models
from django.db.models import Q
from django.urls import reverse

from game.players.models import Player
from game.rules import Record, record_from_json
from game.tables.codes import new_code
from game.tables.models import Match


class ArrayLength(models.Func):
    """Of a JSON field."""

    function = "json_array_length"
    output_field = models.IntegerField()

    def as_postgresql(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, function="jsonb_array_length", **extra)


class Upload(models.Model):
    """A record that someone brought. `document` was checked and tidied by `uploads`."""

    code = models.CharField(max_length=12, unique=True, default=new_code)
    player = models.ForeignKey(Player, models.CASCADE, related_name="uploads")
    document = models.JSONField()
    day = models.DateField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("uploaded", args=[self.code])

    def record(self) -> Record:
        return record_from_json(self.document)


class Review(models.Model):
    """The grade of every move of a match or an upload, filled in a few moves at a time."""

    match = models.OneToOneField(Match, models.CASCADE, null=True, related_name="review")
    upload = models.OneToOneField(Upload, models.CASCADE, null=True, related_name="review")
    decisions = models.JSONField(default=list, help_text="by ply, as far as it has got")
    accuracies = models.JSONField(null=True, help_text="by seat, once it is done")
    # A worker claims a review by moving this forward. It is null once done, or given up.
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


class Retry(models.Model):
    """Where a match that was opened by "try it again" came from."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="retry")
    origin = models.ForeignKey(
        Match, models.SET_NULL, null=True, related_name="+", help_text="first dealt these cards"
    )
    moment = models.CharField(max_length=100, help_text="the address of the move in its replay")

    class Meta:
        verbose_name_plural = "retries"

    def __str__(self) -> str:
        return f"Retry of {self.moment}"

    @property
    def first_ply(self) -> int:
        """How many moves it was opened with, which were made in the other match."""
        return int(parse_qs(urlsplit(self.moment).query)["move"][0]) - 1
