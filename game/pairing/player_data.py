from typing import Any
from uuid import UUID

from game.players.player_data import PlayerDataHandler

from . import services
from .models import Seek


class SeekData(PlayerDataHandler):
    pointers = [(Seek, "player")]
    name_lookups = ["seek__name"]

    def hide_names(self, player_id: UUID) -> None:
        Seek.objects.filter(player=player_id).update(name="")

    def merge(self, old: UUID, new: UUID) -> None:
        """Stops both seeks, because one of the two players may already have a table."""
        for player_id in (old, new):
            services.stop(player_id)
        if not Seek.objects.filter(player=new).exists():
            Seek.objects.filter(player=old).update(player=new)

    def export(self, player_id: UUID, document: dict[str, Any]) -> None:
        document["seek"] = (
            Seek.objects.filter(player=player_id).values("name", "seats", "rated").first()
        )

    def erase(self, player_id: UUID) -> bool:
        services.stop(player_id)
        Seek.objects.filter(player=player_id).delete()
        return True
