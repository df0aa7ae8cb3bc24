from django.db import models
from django.utils.translation import gettext_lazy as _

from game.players.models import Player
from game.players.names import MAX_NAME

MAX_TEXT = 300


class ReportReason(models.TextChoices):
    NAME = "name", _("An offensive name")
    STALLING = "stalling", _("Stalling, or leaving")
    CHEATING = "cheating", _("Cheating")
    OTHER = "other", _("Something else")


class Report(models.Model):
    by = models.ForeignKey(Player, models.CASCADE, related_name="reports")
    about = models.ForeignKey(Player, models.CASCADE, related_name="+")
    name = models.CharField(max_length=MAX_NAME, blank=True, help_text="as it was shown")
    reason = models.CharField(max_length=8, choices=ReportReason)
    text = models.CharField(max_length=MAX_TEXT, blank=True)
    place = models.CharField(max_length=60, help_text="the table or the profile")
    context = models.TextField(blank=True, help_text="what the place showed at the time")
    handled = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Report on {self.name or 'a guest'}"
