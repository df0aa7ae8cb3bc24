import uuid
from datetime import date

import ua_parser
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from .names import MAX_NAME
from .portraits import NO_PORTRAIT


class PlayerManager(models.Manager["Player"]):
    def by_key(self, key: uuid.UUID) -> "Player | None":
        """The player that a browser's key leads to, with `is_signed_out` and `device_seen_on`."""
        # Raw, because every request runs it, and the ORM takes longer to build it than to run it.
        query = """
            SELECT player.*, device.seen_on AS device_seen_on,
                player.leaving OR COALESCE(device.ended, FALSE) AS is_signed_out
            FROM (SELECT 1) AS one
            LEFT JOIN players_device AS device ON device.key = %s
            JOIN players_player AS player ON player.id = COALESCE(device.player_id, %s)
        """
        return next(iter(self.raw(query, [key.hex, key.hex])), None)


class Player(models.Model):
    """Someone who has played, or saved anything. A visitor who only looks has no row."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(
        max_length=MAX_NAME, blank=True, help_text="the last one typed; it only fills in forms"
    )
    own_name = models.CharField(
        max_length=MAX_NAME, blank=True, help_text="given on the profile, for matches with bots"
    )
    portrait = models.PositiveSmallIntegerField(default=NO_PORTRAIT)
    preferences = models.JSONField(default=dict, help_text="settings, language and lessons")
    leaving = models.BooleanField(default=False, help_text="deleted, but not yet all erased")
    barred = models.BooleanField(default=False, help_text="by an operator, from all that is public")
    created_at = models.DateTimeField(auto_now_add=True)
    seen_on = models.DateField(default=timezone.localdate)
    #: Tells them apart from a deleted player whose browser key, and so id, they have reused.
    nonce = models.UUIDField(default=uuid.uuid4, editable=False)

    objects = PlayerManager()

    #: Set by `objects.by_key()`, about the device with that key.
    is_signed_out = False
    device_seen_on: date | None = None

    class Meta:
        indexes = [
            models.Index(fields=["leaving"], name="player_leaving", condition=Q(leaving=True))
        ]

    def __str__(self) -> str:
        return self.name or "Guest"

    @property
    def has_account(self) -> bool:
        return hasattr(self, "account")


class DeviceQuerySet(models.QuerySet["Device"]):
    def signed_in(self, first: uuid.UUID) -> list["Device"]:
        """The device with the key `first`, then the others, most recently used first."""
        rows = self.filter(ended=False).order_by(F("seen_on").desc(nulls_last=True), "handle")
        return sorted(rows, key=lambda device: device.key != first)


class Device(models.Model):
    """Links a browser's key to a player. A key without a row is the id of its own player."""

    key = models.UUIDField(primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="devices")
    # Pages identify a device by this, because its key is a secret.
    handle = models.UUIDField(default=uuid.uuid4)
    agent = models.CharField(max_length=300, blank=True)
    seen_on = models.DateField(null=True)
    ended = models.BooleanField(default=False, help_text="signed out: the key opens nothing")

    objects = DeviceQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Device of {self.player}"

    @property
    def label(self) -> str:
        """Such as "Firefox, Android", or empty."""
        parts = ua_parser.parse_user_agent(self.agent), ua_parser.parse_os(self.agent)
        return ", ".join(part.family for part in parts if part)


class Transfer(models.Model):
    """A single-use link that carries a player to another browser. Only its hash is kept."""

    digest = models.CharField(max_length=64, primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE)
    destination = models.CharField(max_length=200)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Transfer of {self.player}"


class Block(models.Model):
    """Keeps two players apart, whichever of them made it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="blocks", db_index=False)
    other = models.ForeignKey(Player, models.CASCADE, related_name="+")
    name = models.CharField(max_length=MAX_NAME, blank=True, help_text="by which they knew them")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "other"], name="one_block")]

    def __str__(self) -> str:
        return f"Block by {self.player}"
