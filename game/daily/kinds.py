"""The two kinds of table at which a day's cards are played."""

from uuid import UUID

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.tables.kinds import Kind
from game.tables.models import Match
from game.web.exceptions import Refusal

from . import attempts, clock
from .models import Attempt, Day


class DailyKind(Kind):
    key = attempts.COUNTED
    label = gettext_lazy("Daily deal")
    outlives_a_player = False
    result_actions = "daily/_result_actions.html"

    def check_access(self, match: Match, player_id: UUID | None) -> None:
        """Hides a day's cards from anyone who can still begin or finish a counted attempt at it."""
        counted = Attempt.objects.filter(counted=True, day__seed=match.seed)
        mine = (
            counted.filter(player=player_id).values_list("match", "margin")[:1] if player_id else ()
        )
        for own_match, margin in mine:
            if own_match == match.pk or margin is not None:
                return
            raise Refusal(_("This shows a daily deal that you have begun. Finish it first."), 403)
        if Day.objects.filter(seed=match.seed, date__gte=clock.today()).exists():
            raise Refusal(_("This shows today’s deal. It opens when you have finished yours."), 403)

    def get_hidden_seeds(self, player_id: UUID) -> set[str]:
        begun = Attempt.objects.filter(player=player_id, counted=True, margin=None).values("day")
        days = Day.objects.filter(Q(date__in=begun) | Q(date__gte=clock.today()))
        return set(days.values_list("seed", flat=True))


class PracticeKind(DailyKind):
    key = attempts.PRACTICE
    label = gettext_lazy("Daily deal, practice")
    assists = True
    in_history = False
