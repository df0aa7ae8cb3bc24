from collections.abc import Iterable
from uuid import UUID

from django.db import models
from django.urls import reverse

from game.players.models import Player
from game.players.names import MAX_NAME, distinct_name, look_of
from game.rules import Ruleset, parse_rules
from game.tables.models import Match
from game.web.codes import random_code

MAX_CIRCLE_NAME = 40
CODE_LENGTH = 14


def new_circle_code() -> str:
    return random_code(CODE_LENGTH)


class Circle(models.Model):
    """Its link, which holds the code, is the only way to join it."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_circle_code)
    name = models.CharField(max_length=MAX_CIRCLE_NAME)
    language = models.CharField(max_length=8, blank=True, help_text="of its link's preview")
    maker = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="circles_made")
    created_at = models.DateTimeField(auto_now_add=True)
    #: The private match that it was made from, by "Keep this table".
    origin = models.OneToOneField(
        Match, models.SET_NULL, null=True, editable=False, related_name="kept_as"
    )

    class Meta:
        db_table = "daily_circle"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("circle", args=[self.code])

    def get_table_url(self) -> str:
        return reverse("circle-table", args=[self.code])

    @property
    def notice_topic(self) -> str:
        return f"circle:{self.pk}"

    @property
    def reminder_topic(self) -> str:
        return f"circle-reminder:{self.pk}"

    def get_settings(self) -> "CircleSettings":
        """Unsaved defaults, until the maker changes something."""
        return CircleSettings.objects.filter(circle=self).first() or CircleSettings(circle=self)

    def get_member(self, player_id: UUID) -> "Member | None":
        return self.members.active().filter(player=player_id).first()


class FormerLink(models.Model):
    """A code that a circle once had. It still opens the circle, for members only."""

    code = models.CharField(max_length=CODE_LENGTH, primary_key=True)
    circle = models.ForeignKey(Circle, models.CASCADE, related_name="former_links")

    class Meta:
        db_table = "daily_formerlink"

    def __str__(self) -> str:
        return f"Former link of {self.circle}"


class MemberQuerySet(models.QuerySet["Member"]):
    def active(self) -> "MemberQuerySet":
        """In the order in which they joined."""
        return self.filter(removed=False).order_by("pk")

    def sharing_a_circle_with(self, player_id: UUID) -> "MemberQuerySet":
        own = Member.objects.active().filter(player=player_id)
        return self.active().filter(circle__in=own.values("circle"))


class Member(models.Model):
    circle = models.ForeignKey(Circle, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    name = models.CharField(max_length=MAX_NAME, blank=True, help_text="in this circle")
    removed = models.BooleanField(default=False, help_text="the present link no longer admits them")
    muted = models.BooleanField(default=False, help_text="they get no pushes from this circle")
    joined_at = models.DateTimeField(auto_now_add=True)

    objects = MemberQuerySet.as_manager()

    class Meta:
        db_table = "daily_member"
        constraints = [models.UniqueConstraint(fields=["circle", "player"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.player} in {self.circle}"


def display_names(members: Iterable[Member]) -> dict[UUID, str]:
    """By player id. A repeated name gets a number, and a hidden name stays empty."""
    names: dict[UUID, str] = {}
    by_look: dict[str, str] = {}
    for member in members:
        is_taken = look_of(member.name) in by_look
        name = distinct_name(member.name, by_look.values()) if is_taken else member.name
        names[member.player_id] = member.name and name
        by_look[look_of(name)] = name
    return names


class CircleSettings(models.Model):
    """The rules of a circle's table, and its weekly time."""

    circle = models.OneToOneField(Circle, models.CASCADE, primary_key=True, related_name="+")
    rules = models.JSONField(default=dict)
    size = models.PositiveSmallIntegerField(default=4)
    clock = models.PositiveSmallIntegerField(default=0)
    weekday = models.PositiveSmallIntegerField(null=True, help_text="Monday is 0")
    time = models.TimeField(null=True, help_text="on the wall clocks of the zone")
    zone = models.CharField(max_length=64, default="America/Guayaquil")
    revision = models.PositiveIntegerField(default=0, help_text="for calendars")
    reminder_due_at = models.DateTimeField(null=True, help_text="null until a job works it out")

    class Meta:
        db_table = "family_custom"

    def __str__(self) -> str:
        return f"Settings of {self.circle}"

    @property
    def ruleset(self) -> Ruleset:
        return parse_rules(self.rules)


class CircleMatch(models.Model):
    """Marks a match as played at a circle's table."""

    match = models.OneToOneField(
        Match, models.CASCADE, primary_key=True, related_name="circle_match"
    )
    circle = models.ForeignKey(Circle, models.CASCADE, related_name="matches")
    #: A copy of the match's, so that an index finds the circle's tables that are in use.
    finished_at = models.DateTimeField(null=True)
    zapateros = models.JSONField(default=list, help_text="the side of each, when it has ended")

    class Meta:
        db_table = "family_sitting"
        indexes = [models.Index(fields=["circle", "finished_at"], name="matches_of_circle")]

    def __str__(self) -> str:
        return f"{self.match} at {self.circle}"
