from typing import Any
from uuid import UUID

from game.players.player_data import PlayerDataHandler

from .models import Challenge


class ChallengeData(PlayerDataHandler):
    pointers = [(Challenge, "recipient")]

    def merge(self, old: UUID, new: UUID) -> None:
        Challenge.objects.filter(recipient=old).update(recipient=new)

    def export(self, player_id: UUID, document: dict[str, Any]) -> None:
        """A challenge that is accepted becomes a match, which is exported with the others."""

    def erase(self, player_id: UUID) -> bool:
        Challenge.objects.filter(recipient=player_id).delete()
        return True
