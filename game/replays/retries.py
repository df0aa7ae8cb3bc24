""" "Try it again": a private match against bots that starts from a position in a replay."""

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
    # It does not count in results, because the player has already seen the cards.
    in_history = outlives_a_player = False
    kept_from_ply = MAX_MOVES
    result_actions = "replays/_after_retry.html"

    def check_access(self, match: Match, player_id: UUID | None) -> None:
        """Also checks the original match, whose cards may be those of today's daily deal."""
        if player_id is None or not match.seats.filter(player=player_id).exists():
            raise Refusal(_("This is someone’s second try at a move. Only they can see it."), 403)
        if (retry := Retry.objects.for_match(match)) and retry.origin:
            KINDS[retry.origin.kind].check_access(retry.origin, player_id)


@transaction.atomic
def open_retry(viewpoint: Viewpoint, player: Player) -> Match:
    """The player takes the seat to move. Bots keep their levels, and level 7 replaces people."""
    source, turn = viewpoint.source, viewpoint.frame.turn
    if turn is None:
        raise Refusal(_("There is no move to make at that point. Pick another one."))
    occupants = [Occupant(level=occupant.level or TOP_LEVEL) for occupant in source.occupants]
    occupants[turn] = Occupant.from_player(player)
    record = replace(source.record, moves=source.record.moves[: viewpoint.frame.state.ply])
    match = creation.open_table(RetryKind.key, record, occupants, assisted=True)
    parent = Retry.objects.for_match(source.match)
    origin = parent.origin if parent else source.match
    Retry.objects.create(match=match, origin=origin, moment=viewpoint.link())
    return match
