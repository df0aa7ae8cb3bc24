"""What the daily deal keeps about one player: to hand over, and to delete."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F, Q, QuerySet

from game.tables.models import Seat

from . import circles
from .models import Attempt, Circle, Member, Profile, Tally


def export(player_id: UUID) -> dict[str, Any]:
    """Plain JSON values. It holds results only: never a seed, a card or a move."""
    profile = Profile.objects.filter(player=player_id).first()
    attempts = _attempts(player_id).select_related("match").order_by("day", "pk")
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


@transaction.atomic
def forget(player_id: UUID) -> None:
    """Takes the player out of every standing. Their circles go on for the other members."""
    for circle in Circle.objects.filter(members__player=player_id).order_by("pk"):
        circles.leave(circle, player_id)
    Member.objects.filter(player=player_id).delete()
    Profile.objects.filter(player=player_id).delete()
    for attempt in _attempts(player_id).select_for_update().order_by("day"):
        if attempt.counted and attempt.margin is not None:
            tally = Tally.objects.filter(day=attempt.day_id, margin=attempt.margin, players__gt=0)
            tally.update(players=F("players") - 1)
        attempt.delete()


def _attempts(player_id: UUID) -> QuerySet[Attempt]:
    """When two devices that both played a day are joined, one attempt is theirs by seat alone."""
    seated = Seat.objects.filter(player=player_id).values("match")
    return Attempt.objects.filter(Q(player=player_id) | Q(match__in=seated))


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
