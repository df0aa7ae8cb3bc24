import uuid

from django.db import models

from .names import MAX_NAME
from .portraits import NO_PORTRAIT


class Player(models.Model):
    """Someone who has done something. A visitor who only looks has a cookie, but no row."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=MAX_NAME, blank=True)
    portrait = models.PositiveSmallIntegerField(default=NO_PORTRAIT)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name or "Guest"


class Transfer(models.Model):
    """A single-use link that carries a player to another browser. Only its hash is kept."""

    digest = models.CharField(max_length=64, primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE)
    cookies = models.JSONField()
    destination = models.CharField(max_length=200)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Transfer of {self.player}"
