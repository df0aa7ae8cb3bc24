from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.players.player_data import MergeConflict, PlayerDataHandler

from . import services
from .models import Circle, Member


class CircleData(PlayerDataHandler):
    pointers = [(Member, "player"), (Circle, "maker")]
    name_lookups = ["memberships__name"]

    def summary(self, player_id: UUID) -> list[str]:
        count = Member.objects.active().filter(player=player_id).count()
        text = ngettext("%(count)s circle", "%(count)s circles", count)
        return [text % {"count": count}] if count else []

    def merge_conflicts(self, old: UUID, new: UUID) -> list[MergeConflict]:
        both = Member.objects.active().filter(player__in=[old, new])
        if (count := len(set(both.values_list("circle")))) <= services.MAX_CIRCLES:
            return []
        text = _(
            "Together you would be in %(count)s circles, and the most is %(limit)s. Leave "
            "some first."
        )
        return [MergeConflict(text % {"count": count, "limit": services.MAX_CIRCLES}, forbids=True)]

    def hide_names(self, player_id: UUID) -> None:
        Member.objects.filter(player=player_id).update(name="")

    def merge(self, old: UUID, new: UUID) -> None:
        """Someone who is a member as either player stays one, even if the other was removed."""
        for circle in _lock_circles(old, new):
            both = circle.members.filter(player__in=[old, new]).order_by("removed", "pk")
            for extra in list(both)[1:]:
                extra.delete()
        Member.objects.filter(player=old).update(player=new)
        Circle.objects.filter(maker=old).update(maker=new)

    def export(self, player_id: UUID, document: dict[str, Any]) -> None:
        members = Member.objects.filter(player=player_id).select_related("circle").order_by("pk")
        document["daily"]["circles"] = [
            {
                "name": member.circle.name,
                "own_name": member.name,
                "joined": member.joined_at.isoformat(timespec="seconds"),
                "maker": member.circle.maker_id == player_id,
                "removed": member.removed,
                "muted": member.muted,
            }
            for member in members
        ]

    @transaction.atomic
    def erase(self, player_id: UUID) -> bool:
        """Their circles go on for the other members."""
        for circle in _lock_circles(player_id):
            services.leave(circle, player_id)
        Member.objects.filter(player=player_id).delete()
        return True


def _lock_circles(*player_ids: UUID) -> list[Circle]:
    theirs = Member.objects.filter(player__in=player_ids).values("circle")
    return list(Circle.objects.filter(pk__in=theirs).order_by("pk").select_for_update())
