import uuid

from django.db import models
from django.db.models import Q

from .names import MAX_NAME
from .portraits import NO_PORTRAIT


class Player(models.Model):
    """Someone who has done something. A visitor who only looks has a cookie, but no row."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(
        max_length=MAX_NAME, blank=True, help_text="the last one typed; it only fills in forms"
    )
    own_name = models.CharField(
        max_length=MAX_NAME, blank=True, help_text="given on the profile, for matches with bots"
    )
    portrait = models.PositiveSmallIntegerField(default=NO_PORTRAIT)
    kept = models.JSONField(default=dict, help_text="the cookies that follow the player")
    leaving = models.BooleanField(default=False, help_text="deleted, but not yet all erased")
    barred = models.BooleanField(default=False, help_text="by an operator, from all that is public")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [
            models.Index(fields=["leaving"], name="player_leaving", condition=Q(leaving=True))
        ]

    def __str__(self) -> str:
        return self.name or "Guest"

    @property
    def has_account(self) -> bool:
        return hasattr(self, "account")


class Device(models.Model):
    """Whose a browser's key is. A key without a row is its own player's id."""

    key = models.UUIDField(primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="devices")
    # A page names a device by this, and never by its key.
    handle = models.UUIDField(default=uuid.uuid4)
    agent = models.CharField(max_length=300, blank=True)
    seen_on = models.DateField(null=True)
    ended = models.BooleanField(default=False, help_text="signed out: the key opens nothing")

    def __str__(self) -> str:
        return f"Device of {self.player}"


class Transfer(models.Model):
    """A single-use link that carries a player to another browser. Only its hash is kept."""

    digest = models.CharField(max_length=64, primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE)
    destination = models.CharField(max_length=200)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Transfer of {self.player}"


class Block(models.Model):
    """Either way round, it keeps two players from meeting in public."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="blocks", db_index=False)
    other = models.ForeignKey(Player, models.CASCADE, related_name="+")
    name = models.CharField(max_length=MAX_NAME, blank=True, help_text="by which they knew them")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "other"], name="one_block")]

    def __str__(self) -> str:
        return f"Block by {self.player}"
