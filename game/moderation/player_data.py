from typing import Any
from uuid import UUID

from django.db.models import Q

from game.players.player_data import PlayerDataHandler

from .models import Report


class ReportData(PlayerDataHandler):
    pointers = [(Report, "by"), (Report, "about")]

    def hide_names(self, player_id: UUID) -> None:
        Report.objects.filter(about=player_id).update(name="")

    def merge(self, old: UUID, new: UUID) -> None:
        Report.objects.filter(by=old).update(by=new)
        Report.objects.filter(about=old).update(about=new)

    def export(self, player_id: UUID, document: dict[str, Any]) -> None:
        document["reports"] = list(
            Report.objects.filter(by=player_id).values("name", "reason", "text")
        )

    def erase(self, player_id: UUID) -> bool:
        Report.objects.filter(Q(by=player_id) | Q(about=player_id)).delete()
        return True
