from datetime import UTC, datetime, time, timedelta
from uuid import UUID, uuid4
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.players.models import Device, Player

from .push import endpoints


class NoticeType(models.TextChoices):
    """Each label is the notice's sentence. `Notice.values` fills it in."""

    FRIEND_ARRIVED = "friend_arrived", gettext_lazy("%(name)s has come to your table.")
    TABLE_READY = "table_ready", gettext_lazy("Your table is ready, and waits for you.")
    TABLE_CLOSED = "table_closed", gettext_lazy("This table has closed.")
    REMOVED_FROM_TABLE = "removed_from_table", gettext_lazy("The host removed you from a table.")
    REMATCH_OFFERED = "rematch_offered", gettext_lazy("%(name)s offers a rematch.")
    CHALLENGE = "challenge", gettext_lazy("%(name)s challenges you to a match.")
    CIRCLE_TABLE_OPENED = (
        "circle_table_opened",
        gettext_lazy("%(name)s has opened the table of %(circle)s."),
    )
    CIRCLE_REMINDER = (
        "circle_reminder",
        gettext_lazy("%(circle)s: the weekly game starts within 15 minutes."),
    )
    CIRCLE_INVITATION = (
        "circle_invitation",
        gettext_lazy(
            "%(name)s has kept your table, to play again another day. Do you want to join?"
        ),
    )
    SEEKING = "seeking", gettext_lazy("Looking for rivals…")
    RIVALS_FOUND = (
        "rivals_found",
        gettext_lazy("Your rivals are here! You have %(seconds)s seconds to accept."),
    )
    MATCH_STARTED = "match_started", gettext_lazy("Your match has started.")
    SEEK_UNANSWERED = (
        "seek_unanswered",
        gettext_lazy("You did not answer in time, so we stopped looking for rivals."),
    )
    SEEK_EXPIRED = (
        "seek_expired",
        gettext_lazy("We stopped looking for rivals while you were away."),
    )
    PARTNER_WAITING = "partner_waiting", gettext_lazy("Your partner is waiting for you.")
    PARTNER_LEFT = "partner_left", gettext_lazy("Your partner has stopped looking with you.")
    DRAW_MADE = "draw_made", gettext_lazy("%(title)s: the draw has been made.")
    GAME_READY = "game_ready", gettext_lazy("%(title)s: your next game is ready.")
    SCORE_TO_CONFIRM = (
        "score_to_confirm",
        gettext_lazy("%(title)s: your rivals have sent a score for you to confirm."),
    )
    GAME_TO_DECIDE = "game_to_decide", gettext_lazy("%(title)s: a game awaits your decision.")
    ENTRANT_DESERTED = (
        "entrant_deserted",
        gettext_lazy("%(title)s: an entrant has no players left."),
    )
    GAME_CANCELLED = (
        "game_cancelled",
        gettext_lazy("%(title)s: the game that you are playing no longer counts."),
    )
    DAILY_REMINDER = "daily_reminder", gettext_lazy("Today’s deal is waiting for you.")
    PUSH_TEST = "push_test", gettext_lazy("This is a test. Notifications work on this device.")


class NoticeQuerySet(models.QuerySet["Notice"]):
    def active_for(self, player_id: UUID) -> "NoticeQuerySet":
        active = self.filter(to=player_id, expires_at__gt=timezone.now()).order_by("expires_at")
        # Notices about a seek can outlive the switch that turned pairing off.
        return active.exclude(path=reverse("seek")) if settings.FAMILY_ONLY else active


class Notice(models.Model):
    """A message that a player sees on any page, until it expires or is withdrawn."""

    # Not foreign keys: a notice is written while a match is locked, and a foreign key would lock
    # the player after the match, against the lock order.
    to = models.UUIDField()
    about = models.UUIDField(null=True, help_text="the player whom it names")
    type = models.CharField(max_length=32, help_text="a NoticeType")
    #: A player has one notice for each topic, such as a table. A newer one replaces it.
    topic = models.CharField(max_length=64, db_index=True)
    values = models.JSONField(default=dict)
    path = models.CharField(max_length=200)
    expires_at = models.DateTimeField()

    objects = NoticeQuerySet.as_manager()

    class Meta:
        db_table = "players_notice"
        constraints = [models.UniqueConstraint(fields=["to", "topic"], name="one_notice_a_topic")]

    def __str__(self) -> str:
        return self.topic

    @property
    def text(self) -> str:
        return str(NoticeType(self.type).label % self.values)

    @property
    def button_label(self) -> str:
        if self.type in (NoticeType.TABLE_READY, NoticeType.RIVALS_FOUND, NoticeType.MATCH_STARTED):
            return _("Play")
        if self.type in (NoticeType.SEEK_UNANSWERED, NoticeType.SEEK_EXPIRED):
            return _("Look again")
        return _("See")

    @property
    def is_ongoing(self) -> bool:
        """It cannot be dismissed, and the page that shows it keeps the player's seek alive."""
        return self.type == NoticeType.SEEKING


class PushKind(models.TextChoices):
    """The kinds of message that a player can turn on and off."""

    TABLE = "table", gettext_lazy("Someone comes to my table, or it is ready")
    CHALLENGE = "challenge", gettext_lazy("Someone challenges me")
    CIRCLE_TABLE = "circle_table", gettext_lazy("A circle’s table opens")
    CIRCLE_TIME = "circle_time", gettext_lazy("A circle’s weekly game is in 15 minutes")
    TOURNAMENT = "tournament", gettext_lazy("I have a tournament game, or a score to confirm")
    DAILY = "daily", gettext_lazy("Remind me of today’s deal, if I have not played it")


#: Other types of notice are never pushed.
PUSH_KINDS = {
    NoticeType.FRIEND_ARRIVED: PushKind.TABLE,
    NoticeType.TABLE_READY: PushKind.TABLE,
    NoticeType.CHALLENGE: PushKind.CHALLENGE,
    NoticeType.CIRCLE_TABLE_OPENED: PushKind.CIRCLE_TABLE,
    NoticeType.CIRCLE_REMINDER: PushKind.CIRCLE_TIME,
    NoticeType.DRAW_MADE: PushKind.TOURNAMENT,
    NoticeType.GAME_READY: PushKind.TOURNAMENT,
    NoticeType.SCORE_TO_CONFIRM: PushKind.TOURNAMENT,
    NoticeType.DAILY_REMINDER: PushKind.DAILY,
}


class PushSettings(models.Model):
    """What a player wants pushed, and when, on all their devices. Hours are those of `zone`."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    muted_kinds = models.JSONField(default=list, help_text="values of PushKind")
    zone = models.CharField(max_length=64, default=settings.TIME_ZONE)
    quiet_from = models.PositiveSmallIntegerField(null=True)
    quiet_until = models.PositiveSmallIntegerField(null=True)
    daily_hour = models.PositiveSmallIntegerField(null=True, help_text="null for no reminder")
    daily_due_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return f"Push settings of {self.player}"

    def is_quiet_at(self, moment: datetime) -> bool:
        return self.is_quiet_hour(moment.astimezone(ZoneInfo(self.zone)).hour)

    def is_quiet_hour(self, hour: int) -> bool:
        if self.quiet_from is None or self.quiet_until is None:
            return False
        return (hour - self.quiet_from) % 24 < (self.quiet_until - self.quiet_from) % 24

    def get_next_reminder(self) -> datetime | None:
        if self.daily_hour is None:
            return None
        now, zone = timezone.now(), ZoneInfo(self.zone)
        today = datetime.combine(now.astimezone(zone).date(), time(self.daily_hour), zone)
        return (today if today > now else today + timedelta(days=1)).astimezone(UTC)


class PushSubscription(models.Model):
    """Where to send the pushes of one device of one player. The endpoint and keys are secrets."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    device = models.OneToOneField(Device, models.CASCADE, related_name="+")
    endpoint = models.CharField(max_length=endpoints.MAX_LENGTH, db_index=True)
    p256dh = models.CharField(max_length=87)
    auth = models.CharField(max_length=22)
    language = models.CharField(max_length=8, help_text="used unless the player has chosen one")
    #: While someone else is signed in on the browser, their key. Nothing is sent meanwhile.
    lent_to = models.UUIDField(null=True, db_index=True)
    retry_at = models.DateTimeField(null=True, help_text="from the push service's Retry-After")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Subscription of {self.device}"


class PushMessage(models.Model):
    """One notice for one device. Once sent, it counts towards the limits, and resolves a tap."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    # No constraint: a subscription that is deleted just then must not fail a change to a match.
    subscription = models.ForeignKey(
        PushSubscription, models.CASCADE, db_constraint=False, related_name="+"
    )
    sender = models.UUIDField(null=True, db_index=True, help_text="the player who caused it")
    # These four are copies of the notice's.
    type = models.CharField(max_length=32)
    topic = models.CharField(max_length=64)
    path = models.CharField(max_length=200)
    expires_at = models.DateTimeField()

    due_at = models.DateTimeField(null=True, db_index=True, help_text="null once sent or dropped")
    failures = models.PositiveSmallIntegerField(default=0)
    sent_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.type
