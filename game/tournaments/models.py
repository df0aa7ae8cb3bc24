"""Games have no model: `competition` computes them from the draw and the results."""

from datetime import timedelta
from enum import StrEnum
from secrets import compare_digest
from uuid import UUID

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from game.players.models import Player
from game.rules import Ruleset, parse_rules
from game.tables.codes import new_code
from game.tables.models import Match
from game.web.codes import find_by_code, normalize_code, random_code
from game.web.exceptions import Refusal

from .lineups import JOINER, MAX_PLAYER_NAME, MAX_TEAM_NAME

MAX_TITLE = 60
KEY_LENGTH = 12
# Long enough for a list that is made in October to be played in December.
UNPLAYED_LIFETIME = timedelta(days=90)


def new_key() -> str:
    return random_code(KEY_LENGTH)


def key_matches(text: str, key: str) -> bool:
    """`text` comes from a link, and may have other characters after the key."""
    return compare_digest(normalize_code(text)[:KEY_LENGTH], key)


class NoSuchTournament(Refusal):
    def __init__(self) -> None:
        super().__init__(_("There is no tournament at this link. Ask its organiser for it."), 404)


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def get_by_code(self, code: str) -> "Tournament":
        if tournament := find_by_code(self, code):
            return tournament
        raise NoSuchTournament

    def for_player(self, player_id: UUID) -> "TournamentQuerySet":
        """The tournaments that this player organises or plays in."""
        organised = Organiser.objects.filter(player=player_id).values("tournament")
        entered = EntrantPlace.objects.filter(player=player_id).values("entrant__tournament")
        return self.filter(Q(pk__in=organised) | Q(pk__in=entered))


class Tournament(models.Model):
    code = models.CharField(max_length=12, unique=True, default=new_code)
    title = models.CharField(max_length=MAX_TITLE)
    format = models.CharField(max_length=12)
    seats = models.PositiveSmallIntegerField()
    rules = models.JSONField()
    final_chicas = models.PositiveSmallIntegerField(default=0, help_text="0 is as the other games")
    third_place = models.BooleanField(default=False)
    signing_up = models.BooleanField(default=False)
    organiser_key = models.CharField(max_length=KEY_LENGTH, default=new_key)

    #: Chicas to win, by `Plan.round_key`, where an organiser has changed that.
    round_chicas = models.JSONField(default=dict)

    # The fields of the Ledger. They are empty until the draw.
    order = models.JSONField(default=list)
    lot = models.JSONField(default=list)
    withdrawals = models.JSONField(default=list)
    tie_decisions = models.JSONField(default=list)
    stored_tables = models.JSONField(default=dict)

    # Arguments of `make_plan`. `ranks_qualifiers` is False if a group had ended before release 1.3.
    latecomers = models.JSONField(default=list)
    ranks_qualifiers = models.BooleanField(default=True)

    entered = models.PositiveIntegerField(default=0, help_text="the last entrant's number")
    draws = models.PositiveIntegerField(default=0)
    version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    objects = TournamentQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.code])

    @property
    def ruleset(self) -> Ruleset:
        return parse_rules(self.rules)

    @property
    def in_pairs(self) -> bool:
        return self.seats == 4

    @property
    def settings(self) -> dict[str, object]:
        """What the settings page can change."""
        names = "title", "format", "third_place", "final_chicas"
        return {name: getattr(self, name) for name in names} | {"rules": self.ruleset}

    @property
    def accepts_sign_ups(self) -> bool:
        return self.signing_up and not self.order


class Organiser(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="organisers")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="organiser_once")
        ]

    def __str__(self) -> str:
        return f"Organiser of {self.tournament}"


class Entrant(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    number = models.PositiveIntegerField()
    team = models.CharField(max_length=MAX_TEAM_NAME, blank=True)
    joiner = models.CharField(max_length=3, default=JOINER)
    key = models.CharField(max_length=KEY_LENGTH, default=new_key, help_text="in its private link")
    #: One of its players has deleted their data.
    player_erased = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_entrant_a_number")
        ]

    def __str__(self) -> str:
        return f"Entrant {self.number}"


class EntrantPlace(models.Model):
    """One player of an entrant. In pairs, an entrant with one place is waiting for a partner."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="places")
    position = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=MAX_PLAYER_NAME, blank=True)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="places")

    class Meta:
        db_table = "tournaments_place"
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["entrant", "position"], name="one_place_a_position")
        ]

    def __str__(self) -> str:
        return self.name


class GameResult(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="results")
    game = models.PositiveIntegerField()
    result = models.JSONField()
    table = models.CharField(max_length=12, blank=True, help_text="its code, if played online")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "game"], name="one_result_a_game")
        ]

    def __str__(self) -> str:
        return f"Result of game {self.game}"


class ScoreReport(models.Model):
    """A result sent by one side, which the other side or an organiser must still confirm."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="reports")
    game = models.PositiveIntegerField()
    side = models.PositiveSmallIntegerField()
    outcome = models.JSONField()
    by_stand_in = models.BooleanField(default=False, help_text="a bot won it in their absence")

    class Meta:
        db_table = "tournaments_report"
        constraints = [
            models.UniqueConstraint(fields=["tournament", "game", "side"], name="one_report_a_side")
        ]

    def __str__(self) -> str:
        return f"Report of game {self.game}"


class OnlineGame(models.Model):
    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="online_games")
    game = models.PositiveIntegerField()
    is_open = models.BooleanField(default=True, help_text="its end would decide the game")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "game"], condition=Q(is_open=True), name="one_table_a_game"
            )
        ]

    def __str__(self) -> str:
        return f"Table of game {self.game}"


class EventType(StrEnum):
    DRAWN = "drawn"
    DRAWN_IN_ORDER = "drawn_in_order"
    UNDRAWN = "undrawn"
    REPORTED = "reported"
    RECORDED = "recorded"
    CONFIRMED = "confirmed"
    PLAYED_ONLINE = "played_online"
    CORRECTED = "corrected"
    REOPENED = "reopened"
    UNDONE = "undone"
    CALLED_OFF = "called_off"
    NOT_COUNTED = "not_counted"
    HELD = "held"
    WITHDREW = "withdrew"
    CAME_BACK = "came_back"
    REPLACED = "replaced"
    RENAMED = "renamed"
    ORGANISER_JOINED = "organiser_joined"
    ORGANISER_REMOVED = "organiser_removed"
    REPORT_DISCARDED = "report_discarded"
    RESEEDED = "reseeded"
    LATECOMER = "latecomer"
    TIE_SETTLED = "tie_settled"
    ROUND_LENGTH = "round_length"


class TournamentEvent(models.Model):
    """A line of the public log. It refers to entrants by number, so that names can be erased."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="events")
    what = models.CharField(max_length=20, help_text="an EventType")
    by = models.PositiveIntegerField(null=True, help_text="an entrant; otherwise an organiser")
    entrant = models.PositiveIntegerField(null=True)
    game = models.PositiveIntegerField(null=True)
    result = models.JSONField(null=True)
    before = models.JSONField(null=True)
    details = models.JSONField(default=dict)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        db_table = "tournaments_change"

    def __str__(self) -> str:
        return self.what
