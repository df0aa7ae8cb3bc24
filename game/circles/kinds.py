from django.utils.translation import gettext_lazy

from game.lobby.kinds import Friends
from game.tables.models import Match

from .models import Circle, CircleMatch


class CircleKind(Friends):
    key = "circle"
    label = gettext_lazy("Circle’s table")
    may_be_listed = False
    # The circle's owner decides who its members are.
    respects_blocks = False
    result_actions = "circles/_result_actions.html"
    waiting_room = "circles/_room.html"

    def on_rematch(self, before: Match, after: Match) -> None:
        # Locked, because its last member may be closing the circle just now.
        for circle in Circle.objects.filter(matches__match=before).select_for_update(of=["self"]):
            CircleMatch.objects.create(match=after, circle=circle)
