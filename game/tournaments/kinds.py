from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.tables.kinds import Kind
from game.tables.models import Match, Status
from game.web.exceptions import Refusal


class TournamentGame(Kind):
    key = "tournament"
    label = gettext_lazy("Tournament")
    live = sayings = chat = stand_ins = True
    # The draw decides who meets, and a block must not stop a round.
    respects_blocks = False
    result_actions = "tournaments/_result_actions.html"
    waiting_room = "tournaments/_waiting_room.html"

    def check_access(self, match: Match, player_id: UUID | None) -> None:
        """Nobody else may take a seat that its player left before the match began."""
        if match.status == Status.WAITING and match.seats.filter(player=None).exists():
            raise Refusal(_("This table has closed. Open another from the tournament."), 404)
