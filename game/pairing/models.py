from datetime import timedelta

from django.db import models
from django.utils import timezone

from game.players.models import Player
from game.players.names import MAX_NAME
from game.tables.models import Match

# An expired seek of a pair can be resumed for this long: the time to send a partner the link.
PARTY_TTL = timedelta(minutes=15)


class SeekQuerySet(models.QuerySet["Seek"]):
    def open(self) -> "SeekQuerySet":
        return self.filter(match=None, alive_until__gt=timezone.now())

    def resumable_pairs(self) -> "SeekQuerySet":
        """Seeks with a partner link that are open, or that expired within PARTY_TTL."""
        recent = self.filter(match=None, alive_until__gt=timezone.now() - PARTY_TTL)
        return recent.exclude(party="")

    def partners_of(self, seek: "Seek") -> "SeekQuerySet":
        """The latest first. There are two if someone replaced a partner who left."""
        others = self.filter(party=seek.party).exclude(pk=seek.pk).exclude(party="")
        return others.order_by("-alive_until")


class Seek(models.Model):
    """A player's search for rivals. The row stays afterwards, to fill in the next search."""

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
    # Seeks that were grouped for a table share a `call`, until all their players have accepted.
    call = models.UUIDField(null=True)
    called_until = models.DateTimeField(null=True)
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")
    stopped = models.BooleanField(default=False, help_text="the player knows that it has ended")
    partner_left = models.BooleanField(default=False)

    objects = SeekQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Seek of {self.player}"

    @property
    def is_open(self) -> bool:
        return self.match_id is None and self.alive_until > timezone.now()
