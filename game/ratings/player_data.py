from typing import Any
from uuid import UUID

from django.db import transaction

from game.players.player_data import PlayerDataHandler

from .models import Change, Rating
from .services import ratings_of

CHANGES_A_STEP = 500


class Ratings(PlayerDataHandler):
    pointers = [(Rating, "player")]

    def merge(self, old: UUID, new: UUID) -> None:
        """An account is never the one given up, so `old` has rows only if an operator ended one."""
        own = Rating.objects.filter(player=new).values("seats")
        Rating.objects.filter(player=old).exclude(seats__in=own).update(player=new)

    def export(self, player: UUID, document: dict[str, Any]) -> None:
        document["ratings"] = [
            {
                "seats": row.seats,
                "rating": row.shown,
                "deviation": round(row.deviation),
                "on_leaderboard": row.listed,
                "changes": list(
                    row.changes.order_by("pk").values("match__code", "before", "after")
                ),
            }
            for row in ratings_of(player).values()
            if row.pk
        ]

    @transaction.atomic
    def erase(self, player: UUID) -> bool:
        own = Rating.objects.filter(player=player)
        list(own.order_by("pk").select_for_update())
        some = list(
            Change.objects.filter(rating__in=own).values_list("pk", flat=True)[:CHANGES_A_STEP]
        )
        Change.objects.filter(pk__in=some).delete()
        if len(some) < CHANGES_A_STEP:
            own.delete()
        return len(some) < CHANGES_A_STEP
