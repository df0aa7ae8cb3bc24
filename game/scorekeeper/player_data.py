from typing import Any
from uuid import UUID

from django.db.models import F

from game.players.player_data import PlayerDataHandler

from .models import Scoresheet


class ScoresheetData(PlayerDataHandler):
    pointers = [(Scoresheet, "keeper")]

    def hide_names(self, player_id: UUID) -> None:
        Scoresheet.objects.filter(keeper=player_id).update(names=[], version=F("version") + 1)

    def merge(self, old: UUID, new: UUID) -> None:
        Scoresheet.objects.filter(keeper=old).update(keeper=new)

    def export(self, player_id: UUID, document: dict[str, Any]) -> None:
        sheets = Scoresheet.objects.filter(keeper=player_id).order_by("pk")
        document["scorekeepers"] = list(sheets.values("code", "names", "rules", "marks"))

    def erase(self, player_id: UUID) -> bool:
        Scoresheet.objects.filter(keeper=player_id).delete()
        return True
