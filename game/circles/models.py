from django.db import models

from game.daily.models import Circle
from game.rules import Ruleset, parse_rules
from game.tables.models import Match


class Custom(models.Model):
    """How and when a circle plays."""

    circle = models.OneToOneField(Circle, models.CASCADE, primary_key=True, related_name="custom")
    rules = models.JSONField(default=dict)
    size = models.PositiveSmallIntegerField(default=4)
    clock = models.PositiveSmallIntegerField(default=0)
    weekday = models.PositiveSmallIntegerField(null=True, help_text="Monday is 0")
    time = models.TimeField(null=True, help_text="on the wall clocks of the zone")
    zone = models.CharField(max_length=64, default="America/Guayaquil")
    revision = models.PositiveIntegerField(default=0, help_text="for calendars")

    def __str__(self) -> str:
        return f"Custom of {self.circle}"

    @property
    def ruleset(self) -> Ruleset:
        return parse_rules(self.rules)


class Sitting(models.Model):
    """A match at a circle's table."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="sitting")
    circle = models.ForeignKey(Circle, models.CASCADE, related_name="sittings")
    zapateros = models.JSONField(default=list, help_text="the side of each, when it has ended")

    def __str__(self) -> str:
        return f"Sitting at {self.match}"
