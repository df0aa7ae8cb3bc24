from django.db import models
from django.utils import timezone

from game.players.models import Player
from game.players.names import MAX_NAME
from game.tables.models import Match


class Seek(models.Model):
    """A player's wish for a match. It stays afterwards, as what they last asked for."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="seek")
    name = models.CharField(max_length=MAX_NAME, blank=True, help_text="given for strangers")
    seats = models.PositiveSmallIntegerField()
    rated = models.BooleanField()
    rating = models.FloatField()
    party = models.CharField(max_length=12, blank=True, db_index=True, help_text="shared by a pair")
    with_bots = models.BooleanField(default=False, help_text="they agree to bots in the gaps")
    since = models.DateTimeField(help_text="later than now for a repeated leaver")
    alive_until = models.DateTimeField(db_index=True)
    looking_until = models.DateTimeField(help_text="the waiting page is in sight until then")
    # A table's worth of seeks, waiting for those who are on another page.
    call = models.UUIDField(null=True)
    called_until = models.DateTimeField(null=True)
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Seek of {self.player}"

    @property
    def is_open(self) -> bool:
        return self.match_id is None and self.alive_until > timezone.now()
