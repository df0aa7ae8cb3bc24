"""Functions that fetch a match and check that the visitor may see it."""

from django.db.models import prefetch_related_objects
from django.http import HttpRequest
from django.utils.translation import gettext as _

from game.players.identity import get_player_id
from game.web.codes import find_by_code
from game.web.exceptions import Refusal

from .kinds import KINDS
from .models import Match, Status


class NoSuchTable(Refusal):
    def __init__(self) -> None:
        super().__init__(_("There is no table with that code. Check it, or ask for the link."), 404)


def get_visible_match(request: HttpRequest, code: str) -> Match:
    match = find_by_code(Match.objects.all(), code)
    if match is None:
        raise NoSuchTable
    player_id = get_player_id(request)
    kind = KINDS[match.kind]
    kind.check_access(match, player_id)
    if kind.get_seat_name:
        prefetch_related_objects([match], "seats")
        for seat in match.seats.all():
            if seat.player_id not in (None, player_id):
                seat.name = kind.get_seat_name(seat, player_id)
    return match


def get_finished_match(request: HttpRequest, code: str) -> Match:
    """For pages that show the seed or all the hands."""
    match = get_visible_match(request, code)
    if match.status != Status.FINISHED:
        raise Refusal(_("This opens when the match is over: it would show hidden cards."), 403)
    return match
