"""A player's attempts, and their choice about the world list."""

from itertools import pairwise
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.players.models import Player
from game.players.player_data import MergeConflict, PlayerDataHandler
from game.tables.models import Match
from game.tables.services import deletion

from .attempts import PRACTICE
from .history import get_history
from .models import Attempt, MarginCount, WorldListChoice


class DailyData(PlayerDataHandler):
    pointers = [(Attempt, "player"), (WorldListChoice, "player")]
    name_lookups = ["daily_profile__name"]

    def summary(self, player_id: UUID) -> list[str]:
        days = get_history(player_id).streak
        text = ngettext("a streak of %(count)s day", "a streak of %(count)s days", days)
        return [text % {"count": days}] if days else []

    def merge_conflicts(self, old: UUID, new: UUID) -> list[MergeConflict]:
        text = _(
            "You have both played the same daily deal. The attempt that was finished first "
            "would count, and the other would stay as practice."
        )
        return [MergeConflict(text)] if _duplicates(old, new) else []

    def hide_names(self, player_id: UUID) -> None:
        WorldListChoice.objects.filter(player=player_id).update(name="")

    def merge(self, old: UUID, new: UUID) -> None:
        """The tables app merges first, and has locked every match that could still end."""
        duplicates = Attempt.objects.filter(pk__in=_duplicates(old, new))
        _uncount(duplicates)
        deletion.change_kind(Match.objects.filter(attempt__in=duplicates), PRACTICE)
        Attempt.objects.filter(player_id=old).update(player_id=new)
        if WorldListChoice.objects.filter(player_id=new).exists():
            WorldListChoice.objects.filter(player_id=old).delete()
        WorldListChoice.objects.filter(player_id=old).update(player_id=new)

    def export(self, player_id: UUID, document: dict[str, Any]) -> None:
        document["daily"] = _document(player_id)

    @transaction.atomic
    def erase(self, player_id: UUID) -> bool:
        # Locked, so that two workers do not both subtract one attempt from MarginCount.
        list(Player.objects.filter(id=player_id).select_for_update(no_key=True))
        attempts = Attempt.objects.filter(player=player_id)
        deletion.lock_matches(Match.objects.filter(attempt__in=attempts.filter(margin=None)))
        WorldListChoice.objects.filter(player=player_id).delete()
        _uncount(attempts)
        attempts.delete()
        return True


def _document(player_id: UUID) -> dict[str, Any]:
    """It holds results only: never a seed, a card or a move."""
    profile = WorldListChoice.objects.filter(player=player_id).first()
    attempts = (
        Attempt.objects.filter(player=player_id)
        .annotate(code=F("match__code"))
        .order_by("day", "pk")
    )
    choice = "unnamed" if profile is None else "named" if profile.listed else "off"
    return {
        "settings": {"world_list": choice},
        "name": profile.name if profile else "",
        "attempts": [_attempt_document(attempt) for attempt in attempts],
    }


def _duplicates(old: UUID, new: UUID) -> list[int]:
    """Where both played a day, the attempt that was finished (or else begun) later."""
    counted = Attempt.objects.filter(player__in=[old, new], counted=True)
    ordered = counted.order_by("day", F("finished_at").asc(nulls_last=True), "pk")
    rows = ordered.values_list("day", "pk")
    return [key for (before, _), (day, key) in pairwise(rows) if day == before]


def _uncount(attempts: QuerySet[Attempt]) -> None:
    """Makes them practice. They must include at most one counted attempt for each day."""
    same = attempts.filter(counted=True, day=OuterRef("day"), margin=OuterRef("margin"))
    tallies = MarginCount.objects.filter(Exists(same), players__gt=0)
    list(tallies.order_by("pk").select_for_update().values_list("pk"))
    tallies.update(players=F("players") - 1)
    attempts.update(counted=False, listed=False)


def _attempt_document(attempt: Attempt) -> dict[str, Any]:
    document: dict[str, Any] = {
        "day": attempt.day_id.isoformat(),
        "number": attempt.number,
        "counted": attempt.counted,
        "table": attempt.code,  # type: ignore[attr-defined]
        "finished": attempt.finished_at and attempt.finished_at.isoformat(timespec="seconds"),
    }
    if attempt.is_finished:
        document |= {
            "scores": list(attempt.scores),
            "margin": None if attempt.resigned else attempt.margin,
            "resigned": attempt.resigned,
        }
    return document
