import uuid

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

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


class Account(models.Model):
    """A way back to a player. Its user holds the folded username, the password and the address."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="account")
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="account")
    username = models.CharField(max_length=MAX_NAME, help_text="as it was typed")
    recovery = models.CharField(max_length=64, help_text="the hash of the recovery code")
    recovery_made_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.username


class OutgoingMail(models.Model):
    """A mail that is waiting to be sent. The row is deleted once it is sent or given up."""

    account = models.ForeignKey(Account, models.CASCADE, null=True, related_name="+")
    to = models.EmailField(blank=True)
    subject = models.CharField(max_length=200)
    body = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, help_text="of the next attempt")

    def __str__(self) -> str:
        return self.subject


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


class Notice(models.Model):
    """Something to tell a player on whatever page they are on, until it expires."""

    # No foreign keys: one is written under a match's lock, and a player's comes before that.
    to = models.UUIDField()
    about = models.UUIDField(null=True, help_text="the player whom it names")
    topic = models.CharField(max_length=64, db_index=True)
    text = models.CharField(max_length=200, help_text="in English, translated when it is shown")
    values = models.JSONField(default=dict)
    label = models.CharField(max_length=60, help_text="of its link")
    path = models.CharField(max_length=200)
    standing = models.CharField(max_length=200, blank=True)
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["to", "topic"], name="one_notice_a_topic")]

    def __str__(self) -> str:
        return self.topic
