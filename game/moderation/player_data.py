from typing import Any
from uuid import UUID

from django.db.models import Q

from game.players.player_data import PlayerDataHandler

from .models import Report


class Reports(PlayerDataHandler):
    pointers = [(Report, "by"), (Report, "about")]

    def merge(self, old: UUID, new: UUID) -> None:
        Report.objects.filter(by=old).update(by=new)
        Report.objects.filter(about=old).update(about=new)

    def export(self, player: UUID, document: dict[str, Any]) -> None:
        document["reports"] = list(
            Report.objects.filter(by=player).values("name", "reason", "text")
        )

    def erase(self, player: UUID) -> bool:
        Report.objects.filter(Q(by=player) | Q(about=player)).delete()
        return True
