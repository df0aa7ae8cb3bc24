"""'Try it again': a private match against bots, which starts from a position of a replay."""

from dataclasses import replace
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.bots.choose import TOP_LEVEL
from game.players.models import Player
from game.rules.records import MAX_MOVES
from game.tables.kinds import KINDS, Kind
from game.tables.models import Match
from game.tables.participants import Occupant
from game.tables.services import creation
from game.web.exceptions import Refusal

from .models import Retry
from .viewpoint import Viewpoint


class RetryKind(Kind):
    key = "retry"
    label = gettext_lazy("Second try")
    assists = True
    # The player has seen the cards.
    in_history = outlives_a_player = False
    kept_from_ply = MAX_MOVES
    result_actions = "replays/_after_retry.html"

    def check_access(self, match: Match, player_id: UUID | None) -> None:
        """It has the cards of another match, which may be today's daily deal."""
        if player_id is None or not match.seats.filter(player=player_id).exists():
            raise Refusal(_("This is someone’s second try at a move. Only they can see it."), 403)
        if origin := _get_origin(match):
            KINDS[origin.kind].check_access(origin, player_id)


@transaction.atomic
def open_retry(watch: Viewpoint, player: Player) -> Match:
    """The player takes the seat that is to move. Bots keep their levels; people get the top one."""
    source, turn = watch.source, watch.frame.turn
    if turn is None:
        raise Refusal(_("There is no move to make at that point. Pick another one."))
    occupants = [Occupant(level=occupant.level or TOP_LEVEL) for occupant in source.occupants]
    occupants[turn] = Occupant.from_player(player)
    record = replace(source.record, moves=source.record.moves[: watch.frame.state.ply])
    match = creation.open_table(RetryKind.key, record, occupants, assisted=True)
    origin = source.match
    if origin and Retry.objects.filter(match=origin).exists():
        origin = _get_origin(origin)
    Retry.objects.create(match=match, origin=origin, moment=watch.link())
    return match


def _get_origin(match: Match) -> Match | None:
    retry = Retry.objects.select_related("origin").filter(match=match).first()
    return retry.origin if retry else None
