"""A player's attempts, circles and choice about the world list."""

from typing import Any
from uuid import UUID

from django.db.models import F

from game.players.personal import Holdings

from . import circles
from .models import Attempt, Circle, Member, Profile, Tally


class Standings(Holdings):
    pointers = [(Attempt, "player"), (Profile, "player"), (Member, "player"), (Circle, "maker")]

    def merge(self, old: UUID, new: UUID) -> None:
        _settle_doubles(old, new)
        Attempt.objects.filter(player=old).update(player=new)
        Profile.objects.filter(player=old).update(player=new)
        Member.objects.filter(player=old).update(player=new)
        Circle.objects.filter(maker=old).update(maker=new)

    def export(self, player: UUID, document: dict[str, Any]) -> None:
        document["daily"] = _document(player)

    def erase(self, player: UUID) -> None:
        """Takes the player out of every standing. Their circles go on for the other members."""
        for circle in Circle.objects.filter(members__player=player).order_by("pk"):
            circles.leave(circle, player)
        Member.objects.filter(player=player).delete()
        Profile.objects.filter(player=player).delete()
        for attempt in Attempt.objects.filter(player=player).select_for_update().order_by("day"):
            _uncount(attempt)
            attempt.delete()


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
        "attempts": [_attempt_document(attempt) for attempt in attempts],
        "circles": [
            {
                "name": member.circle.name,
                "joined": member.joined_at.isoformat(timespec="seconds"),
                "maker": member.circle.maker_id == player_id,
                "removed": member.removed,
            }
            for member in members
        ],
    }


def _settle_doubles(old: UUID, new: UUID) -> None:
    """Two browsers become one player. Of two attempts at a day, the first to finish counts."""
    Member.objects.filter(player=old, circle__members__player=new).delete()
    if Profile.objects.filter(player=new).exists():
        Profile.objects.filter(player=old).delete()
    counted = Attempt.objects.filter(player__in=[old, new], counted=True).select_for_update()
    days = set()
    for attempt in counted.order_by("day", F("finished_at").asc(nulls_last=True), "pk"):
        if attempt.day_id in days:
            _uncount(attempt)
        days.add(attempt.day_id)


def _uncount(attempt: Attempt) -> None:
    if attempt.counted and attempt.margin is not None:
        tally = Tally.objects.filter(day=attempt.day_id, margin=attempt.margin, players__gt=0)
        tally.update(players=F("players") - 1)
    Attempt.objects.filter(pk=attempt.pk).update(counted=False, listed=False)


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
