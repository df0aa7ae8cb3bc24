"""Matches of every kind. Only `services` writes these rows."""

from typing import NamedTuple
from uuid import UUID

from django.db import models
from django.db.models import Case, Exists, F, OuterRef, Q, When
from django.urls import reverse

from game.players.models import Player
from game.players.names import MAX_NAME
from game.players.portraits import NO_PORTRAIT
from game.rules import Record, Ruleset, parse_rules

from .codes import new_code


class Status(models.TextChoices):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"


class MatchEnding(models.TextChoices):
    """The first three values say how the last chica ended."""

    POINTS = "points"
    FOUR_OF_A_KIND = "four_of_a_kind"
    FOUR_CAIDAS = "four_caidas"
    RESIGNATION = "resignation"
    TIME = "time"
    ABANDONED = "abandoned"
    #: The only ending without a winner.
    CALLED_OFF = "called_off"


class Answer(models.TextChoices):
    YES = "yes"
    NO = "no"


class Participant(NamedTuple):
    """A person for whom a match counts. `player_id` is None if their data was deleted."""

    match_id: int
    seat: int
    player_id: UUID | None
    name: str
    #: They left the match for good, which is a loss whoever wins.
    left: bool


class MatchQuerySet(models.QuerySet["Match"]):
    def participants(self) -> dict[int, list[Participant]]:
        """By match id: the owners of the seats, and those who took over a seat that was left.

        This is the rule on who played a seat. A borrowed seat counts only for its owner.
        `Seat.objects.played_by` is the same rule for one player.
        """
        matches = self.values("pk")
        owners = Seat.objects.filter(match__in=matches, level=None)
        takers = Watcher.objects.filter(match__in=matches, took_over=True)
        found: dict[int, list[Participant]] = {}
        for row in (
            *owners.values_list("match", "number", "player", "name", "gave_up"),
            *takers.values_list("match", "seat", "player", "name", ~F("holds")),
        ):
            found.setdefault(row[0], []).append(Participant(*row))
        return found


class SeatQuerySet(models.QuerySet["Seat"]):
    def played_by(self, player_id: UUID, latest: int | None = None) -> "SeatQuerySet":
        """The seats that the player owns or took over, with the player's own `left`.

        Filter before calling it, so that the database can use its index. With `latest`, the result
        has that many of those that finished last, and may leave out the others.
        """
        taken = Watcher.objects.filter(player=player_id, took_over=True)
        owned = self.filter(player=player_id)
        if latest is not None:
            last_ids = owned.order_by("-finished_at", "-pk").values("pk")[:latest]
            owned = Seat.objects.filter(pk__in=last_ids)
        owned_ids = owned.order_by().values("pk")
        taken_ids = taken.filter(match__seats__number=F("seat")).order_by().values("match__seats")
        left_taken = Exists(taken.filter(match=OuterRef("match"), holds=False))
        left = Case(When(player=player_id, then=F("gave_up")), default=left_taken)
        return self.filter(pk__in=owned_ids.union(taken_ids)).annotate(left=left)


class Match(models.Model):
    code = models.CharField(max_length=12, unique=True, default=new_code)
    kind = models.CharField(max_length=12)
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    rules = models.JSONField()
    size = models.PositiveSmallIntegerField()
    first_dealer = models.PositiveSmallIntegerField()
    seed = models.CharField(max_length=64)

    # `ply` counts moves. `version` counts every change that is sent to browsers.
    ply = models.PositiveIntegerField(default=0)
    version = models.PositiveIntegerField(default=0)
    # A cache that can be rebuilt from the moves: see snapshots.py.
    snapshot = models.TextField(blank=True)
    turn_started_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True)

    host = models.PositiveSmallIntegerField(null=True, help_text="the host's seat")
    public = models.BooleanField(default=False)
    clock = models.PositiveSmallIntegerField(default=0, help_text="seconds a turn; 0 is no clock")
    assisted = models.BooleanField(default=False)
    talk = models.JSONField(default=list)
    notes = models.JSONField(default=list, help_text="what happened to the seats")
    starting = models.BooleanField(default=False, help_text="it begins when everyone is there")
    open_chat = models.BooleanField(default=False, help_text="watchers who give a name may chat")
    has_watchers = models.BooleanField(
        default=False, db_column="has_onlookers", help_text="saves a query on every move"
    )
    language = models.CharField(max_length=8, blank=True, help_text="of its link's preview")

    # Matches won by each side before this one, in a series of rematches.
    tally = models.JSONField(default=list)
    rematch_code = models.CharField(max_length=12, blank=True)

    ending = models.CharField(max_length=16, choices=MatchEnding, blank=True)
    winner = models.PositiveSmallIntegerField(null=True, help_text="the winning side")
    resigned = models.PositiveSmallIntegerField(null=True, help_text="the seat that gave it up")
    scores = models.JSONField(default=list, help_text="by side, when the match ended")
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)
    finished_at = models.DateTimeField(null=True)

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "matches"
        # The first index is partial, so that finished matches do not slow the turns job.
        indexes = [
            models.Index(fields=["due_at"], name="match_due", condition=Q(due_at__isnull=False)),
            models.Index(fields=["status", "kind"], name="match_status"),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    @property
    def notice_topic(self) -> str:
        """The topic of the notices that ask people to come to this waiting room."""
        return f"table:{self.code}"

    @property
    def ruleset(self) -> Ruleset:
        return parse_rules(self.rules)

    def get_watchers(self) -> list["Watcher"]:
        return list(self.watchers.all()) if self.has_watchers else []

    def record(self) -> Record:
        """The record contains the seed: never show it before the match is over."""
        moves = self.moves.filter(ply__lt=self.ply).order_by("ply").values_list("text", flat=True)
        return Record(self.ruleset, self.size, self.first_dealer, self.seed, tuple(moves))


class Seat(models.Model):
    """A bot has a `level`; a person has a `player`. In a waiting room, a seat may have neither."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="seats")
    name = models.CharField(max_length=MAX_NAME, blank=True)
    portrait = models.PositiveSmallIntegerField(default=NO_PORTRAIT)
    level = models.PositiveSmallIntegerField(null=True)

    covered = models.BooleanField(default=False, help_text="a bot plays it for now")
    gave_up = models.BooleanField(default=False, help_text="left for good, which is a loss")
    away_since = models.DateTimeField(null=True)
    distracted = models.BooleanField(default=False, help_text="waiting, with the page out of sight")
    since = models.PositiveIntegerField(default=0, help_text="the version at which they sat down")
    stalls = models.PositiveSmallIntegerField(default=0, help_text="covered while they were there")
    timeouts = models.PositiveSmallIntegerField(default=0)
    again = models.CharField(max_length=3, choices=Answer, blank=True, help_text="to a rematch")

    #: A copy of the match's, so that an index finds a player's unfinished and latest matches.
    finished_at = models.DateTimeField(null=True)

    # Written when the match ends, without the plays of a stand-in.
    caidas = models.PositiveSmallIntegerField(default=0)
    limpias = models.PositiveSmallIntegerField(default=0)
    missed = models.PositiveSmallIntegerField(default=0, help_text="cards, by eye")
    claimed = models.PositiveSmallIntegerField(default=0, help_text="cards, by eye")

    objects = SeatQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_seat_a_number"),
            models.UniqueConstraint(fields=["match", "player"], name="one_seat_a_player"),
        ]
        indexes = [models.Index(fields=["player", "finished_at"], name="seats_of_player")]

    def __str__(self) -> str:
        return f"Seat {self.number}"


class Watcher(models.Model):
    """A visitor who asked for a seat, joined the chat or left the waiting room.

    One who `holds` a seat has borrowed it, unless they `took_over` after its owner left. One who
    took a seat over holds it, even while it is borrowed from them, until they leave too.
    """

    match = models.ForeignKey(Match, models.CASCADE, related_name="watchers", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="watched")
    name = models.CharField(max_length=MAX_NAME, blank=True)
    since = models.PositiveIntegerField(help_text="the version from which they hear the chat")
    asks = models.PositiveSmallIntegerField(null=True, help_text="the seat that they ask for")
    refusals = models.PositiveSmallIntegerField(default=0)
    seat = models.PositiveSmallIntegerField(null=True, help_text="the one whose cards they saw")
    holds = models.BooleanField(default=False, help_text="they play that seat now")
    took_over = models.BooleanField(default=False, help_text="under their own name; not borrowed")
    removed = models.BooleanField(default=False)

    class Meta:
        db_table = "tables_onlooker"
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="one_onlooker")]

    def __str__(self) -> str:
        return f"Watcher {self.pk}"


class LoggedMove(models.Model):
    """The source of truth for a match. `ply` is the number of moves before this one."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="moves", db_index=False)
    ply = models.PositiveIntegerField()
    # The longest move is a claim of ten cards.
    text = models.CharField(max_length=32)
    by_bot = models.BooleanField(default=False)
    timed_out = models.BooleanField(default=False)
    played_at = models.DateTimeField(
        null=True, help_text="unknown if stored by 1.0, or copied from another match"
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "ply"], name="one_move_a_ply")]

    def __str__(self) -> str:
        return f"Move {self.ply + 1}"


class Presence(models.Model):
    """A seated player's open socket or recent poll. It expires unless it is renewed."""

    key = models.CharField(max_length=64, primary_key=True)
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    player_id = models.UUIDField()
    hidden = models.BooleanField(default=False)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
