"""A player's attempts, circles and choice about the world list."""

from contextlib import suppress
from itertools import pairwise
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.circles import services
from game.players.models import Player
from game.players.player_data import MergeConflict, PlayerDataHandler
from game.tables.models import Match
from game.tables.services import deletion

from .attempts import PRACTICE
from .history import history_of
from .models import Attempt, Circle, Member, Profile, Tally


class Standings(PlayerDataHandler):
    pointers = [(Attempt, "player"), (Profile, "player"), (Member, "player"), (Circle, "maker")]
    name_lookups = ["daily_profile__name", "memberships__name"]

    def summary(self, player: UUID) -> list[str]:
        days, count = (
            history_of(player).streak,
            services.memberships().filter(player=player).count(),
        )
        lines = [
            (days, ngettext("a streak of %(count)s day", "a streak of %(count)s days", days)),
            (count, ngettext("%(count)s circle", "%(count)s circles", count)),
        ]
        return [text % {"count": number} for number, text in lines if number]

    def merge_conflicts(self, old: UUID, new: UUID) -> list[MergeConflict]:
        found = []
        both = services.memberships().filter(player__in=[old, new]).values_list("circle", flat=True)
        if (count := len(set(both))) > services.MAX_CIRCLES:
            text = _(
                "Together you would be in %(count)s circles, and the most is %(limit)s. Leave "
                "some first."
            )
            found.append(
                MergeConflict(text % {"count": count, "limit": services.MAX_CIRCLES}, forbids=True)
            )
        if _spares(old, new):
            text = _(
                "You have both played the same daily deal. The attempt that was finished first "
                "would count, and the other would stay as practice."
            )
            found.append(MergeConflict(text))
        return found

    def hide_names(self, player: UUID) -> None:
        Profile.objects.filter(player=player).update(name="")
        Member.objects.filter(player=player).update(name="")

    def merge(self, old: UUID, new: UUID) -> None:
        """The tables have merged first, and hold the lock of every attempt that could still end."""
        spares = Attempt.objects.filter(pk__in=_spares(old, new))
        _uncount(spares)
        deletion.change_kind(Match.objects.filter(attempt__in=spares), PRACTICE)
        Attempt.objects.filter(player=old).update(player=new)
        if Profile.objects.filter(player=new).exists():
            Profile.objects.filter(player=old).delete()
        Profile.objects.filter(player=old).update(player=new)
        _merge_memberships(old, new)

    def export(self, player: UUID, document: dict[str, Any]) -> None:
        document["daily"] = _document(player)

    @transaction.atomic
    def erase(self, player: UUID) -> bool:
        """Takes the player out of every standing. Their circles go on for the other members."""
        # So that two workers do not both take one attempt off its tally.
        list(Player.objects.filter(id=player).select_for_update(no_key=True))
        attempts = Attempt.objects.filter(player=player)
        deletion.lock_matches(Match.objects.filter(attempt__in=attempts.filter(margin=None)))
        for circle in Circle.objects.filter(members__player=player).order_by("pk"):
            with suppress(services.NoSuchCircle):
                services.leave(circle, player)
        Member.objects.filter(player=player).delete()
        Profile.objects.filter(player=player).delete()
        _uncount(attempts)
        attempts.delete()
        return True


def _document(player_id: UUID) -> dict[str, Any]:
    """It holds results only: never a seed, a card or a move."""
    profile = Profile.objects.filter(player=player_id).first()
    attempts = (
        Attempt.objects.filter(player=player_id).select_related("match").order_by("day", "pk")
    )
    members = Member.objects.filter(player=player_id).select_related("circle").order_by("pk")
    choice = "unnamed" if profile is None else "named" if profile.listed else "off"
    return {
        "settings": {"world_list": choice},
        "name": profile.name if profile else "",
        "attempts": [_attempt_document(attempt) for attempt in attempts],
        "circles": [
            {
                "name": member.circle.name,
                "own_name": member.name,
                "joined": member.joined_at.isoformat(timespec="seconds"),
                "maker": member.circle.maker_id == player_id,
                "removed": member.removed,
            }
            for member in members
        ],
    }


def _spares(old: UUID, new: UUID) -> list[int]:
    """Of two attempts at a day, the first to finish counts, or else the first begun."""
    counted = Attempt.objects.filter(player__in=[old, new], counted=True)
    ordered = counted.order_by("day", F("finished_at").asc(nulls_last=True), "pk")
    rows = ordered.values_list("day", "pk")
    return [key for (before, _), (day, key) in pairwise(rows) if day == before]


def _merge_memberships(old: UUID, new: UUID) -> None:
    """Whoever is in a circle as either player stays in it, though the other was removed."""
    shared = Circle.objects.filter(members__player=old).filter(members__player=new)
    for circle in shared:
        circle.members.filter(player__in=[old, new]).order_by("-removed", "-pk")[0].delete()
    Member.objects.filter(player=old).update(player=new)
    Circle.objects.filter(maker=old).update(maker=new)


def _uncount(attempts: QuerySet[Attempt]) -> None:
    """At most one of them is counted for any day."""
    same = attempts.filter(counted=True, day=OuterRef("day"), margin=OuterRef("margin"))
    tallies = Tally.objects.filter(Exists(same), players__gt=0)
    list(tallies.order_by("pk").select_for_update().values_list("pk"))
    tallies.update(players=F("players") - 1)
    attempts.update(counted=False, listed=False)


def _attempt_document(attempt: Attempt) -> dict[str, Any]:
    document: dict[str, Any] = {
        "day": attempt.day_id.isoformat(),
        "number": attempt.number,
        "counted": attempt.counted,
        "table": attempt.match.code,
        "finished": attempt.finished_at and attempt.finished_at.isoformat(timespec="seconds"),
    }
    if attempt.is_finished:
        document |= {
            "scores": list(attempt.scores),
            "margin": None if attempt.resigned else attempt.margin,
            "resigned": attempt.resigned,
        }
    return document
