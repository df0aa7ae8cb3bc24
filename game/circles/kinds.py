from django.utils.translation import gettext_lazy

from game.lobby.kinds import Friends
from game.tables.models import Match

from .models import Sitting


class CircleTable(Friends):
    key = "circle"
    label = gettext_lazy("Circle’s table")
    may_be_listed = False
    result_actions = "circles/_result_actions.html"
    waiting_room = "circles/_room.html"

    def on_rematch(self, before: Match, after: Match) -> None:
        for circle in Sitting.objects.filter(match=before).values_list("circle", flat=True):
            Sitting.objects.create(match=after, circle_id=circle)
