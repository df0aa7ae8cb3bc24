from typing import Any
from uuid import UUID

from django.db import transaction

from game.players.player_data import PlayerDataHandler

from .models import Rating, RatingChange

CHANGES_A_STEP = 500


class RatingData(PlayerDataHandler):
    pointers = [(Rating, "player")]

    def merge(self, old: UUID, new: UUID) -> None:
        """`old` has no account, so it has ratings only if an operator deleted its user."""
        own = Rating.objects.filter(player_id=new).values("seats")
        Rating.objects.filter(player_id=old).exclude(seats__in=own).update(player_id=new)

    def export(self, player_id: UUID, document: dict[str, Any]) -> None:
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
            for row in Rating.objects.for_player(player_id).values()
            if row.pk
        ]

    @transaction.atomic
    def erase(self, player_id: UUID) -> bool:
        own = Rating.objects.filter(player=player_id)
        list(own.order_by("pk").select_for_update())
        some = list(
            RatingChange.objects.filter(rating__in=own).values_list("pk", flat=True)[
                :CHANGES_A_STEP
            ]
        )
        RatingChange.objects.filter(pk__in=some).delete()
        if len(some) < CHANGES_A_STEP:
            own.delete()
        return len(some) < CHANGES_A_STEP
