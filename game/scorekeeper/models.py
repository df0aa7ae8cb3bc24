from datetime import timedelta
from itertools import islice

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from game.players.models import Player
from game.rules import parse_rules
from game.rules.score_checks import as_reported
from game.rules.scorekeeping import ScoreCall, ScoredCall, ScoreState, replay_calls
from game.tables.codes import new_code
from game.tournaments.competition.outcomes import Outcome
from game.tournaments.models import Tournament
from game.web.codes import find_by_code
from game.web.exceptions import Refusal

UNUSED_LIFETIME = timedelta(days=30)


class ScoresheetQuerySet(models.QuerySet["Scoresheet"]):
    def get_by_code(self, code: str) -> "Scoresheet":
        if sheet := find_by_code(self, code):
            return sheet
        raise Refusal(_("There is no scorekeeper at this link. Ask for it again."), 404)

    def delete_unused(self, limit: int) -> int:
        """Deletes old sheets with no chica won. A tournament's sheets are deleted only with it."""
        cutoff = timezone.now() - UNUSED_LIFETIME
        old = self.filter(updated_at__lt=cutoff, tournament=None, is_open=True)
        unused = (sheet.pk for sheet in old.all() if not sheet.get_state().chicas)
        return old.filter(pk__in=list(islice(unused, limit))).delete()[0]


class Scoresheet(models.Model):
    """The calls made in one match. It has either a keeper and names, or a tournament's game."""

    code = models.CharField(max_length=12, unique=True, default=new_code)
    keeper = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="scoresheets")
    rules = models.JSONField()
    names = models.JSONField(default=list, help_text="of the sides, outside a tournament")
    marks = models.JSONField(default=list)
    #: The marks that were undone, the latest last. A new mark empties it.
    undone = models.JSONField(default=list)
    #: The ids of the latest taps, so that a tap that is sent again counts once.
    tap_ids = models.JSONField(default=list)
    version = models.PositiveIntegerField(default=0)
    updated_at = models.DateTimeField(auto_now=True)

    # The tournaments app does not import this one. It uses `tournament.scoresheets`.
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, null=True, related_name="scoresheets"
    )
    game = models.PositiveIntegerField(default=0)
    entrants = models.JSONField(default=list)
    is_open = models.BooleanField(default=True, help_text="it takes more marks")

    objects = ScoresheetQuerySet.as_manager()

    class Meta:
        db_table = "tournaments_sheet"

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("scoresheet", args=[self.code])

    def get_state(self) -> ScoreState:
        return replay_calls(msgspec.convert(self.marks, list[ScoreCall]), parse_rules(self.rules))

    def get_redo(self) -> ScoredCall | None:
        """The call that a redo would bring back."""
        if not self.undone:
            return None
        return self.get_state().worth(msgspec.convert(self.undone[-1], ScoreCall))

    def get_outcome(self) -> Outcome | None:
        state = self.get_state()
        if state.winner is None:
            return None
        return Outcome(state.winner, tuple(map(as_reported, state.chicas)))
