from typing import Any
from uuid import UUID

from game.players.player_data import PlayerDataHandler

from . import services
from .models import Seek


class Seeks(PlayerDataHandler):
    pointers = [(Seek, "player")]
    name_lookups = ["seek__name"]

    def hide_names(self, player: UUID) -> None:
        Seek.objects.filter(player=player).update(name="")

    def merge(self, old: UUID, new: UUID) -> None:
        """Neither goes on looking: the other may already have a table."""
        for player in (old, new):
            services.stop(player)
        if not Seek.objects.filter(player=new).exists():
            Seek.objects.filter(player=old).update(player=new)

    def export(self, player: UUID, document: dict[str, Any]) -> None:
        document["seek"] = (
            Seek.objects.filter(player=player).values("name", "seats", "rated").first()
        )

    def erase(self, player: UUID) -> bool:
        services.stop(player)
        Seek.objects.filter(player=player).delete()
        return True
