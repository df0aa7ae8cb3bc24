from django.db import models

from game.players.models import Player
from game.tables.models import Match


class Challenge(models.Model):
    """Says which friend a two-seat table was opened for."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="challenge")
    recipient = models.ForeignKey(Player, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Challenge to {self.recipient}"
