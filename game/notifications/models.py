from uuid import UUID

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy


class NoticeType(models.TextChoices):
    """Each label is the notice's sentence. `Notice.values` fills it in."""

    TABLE_READY = "table_ready", gettext_lazy("Your table is ready, and waits for you.")
    TABLE_CLOSED = "table_closed", gettext_lazy("This table has closed.")
    REMOVED_FROM_TABLE = "removed_from_table", gettext_lazy("The host removed you from a table.")
    REMATCH_OFFERED = "rematch_offered", gettext_lazy("%(name)s offers a rematch.")
    CHALLENGE = "challenge", gettext_lazy("%(name)s challenges you to a match.")
    CIRCLE_TABLE_OPENED = (
        "circle_table_opened",
        gettext_lazy("%(name)s has opened the table of %(circle)s."),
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
