"""Fetches a match and checks, in the same step, that the visitor may see it."""

from uuid import UUID

from django.db.models import prefetch_related_objects
from django.http import HttpRequest
from django.utils.translation import gettext as _

from game.players.guests import guest_id
from game.players.limits import Limit
from game.web.refusals import Refusal

from .codes import normalised
from .kinds import KINDS
from .models import Match, Seat, Status

WRONG_CODES = Limit("codes", per_guest=30, per_address=300, seconds=600)


class NoSuchTable(Refusal):
    def __init__(self) -> None:
        super().__init__(_("There is no table with that code. Check it, or ask for the link."), 404)


def visible_match(request: HttpRequest, code: str) -> Match:
    match = Match.objects.filter(code=normalised(code)).first()
    if match is None:
        WRONG_CODES.spend(request)
        raise NoSuchTable
    guest = guest_id(request)
    try:
        # Otherwise a guesser past the limit could still tell a hit from a miss.
        WRONG_CODES.check(request)
    except Refusal:
        if not _is_seated(match, guest):
            raise
    kind = KINDS[match.kind]
    kind.check_access(match, guest)
    if kind.name_for:
        prefetch_related_objects([match], "seats")
        for seat in match.seats.all():
            if seat.player_id not in (None, guest):
                seat.name = kind.name_for(seat, guest)
    return match


def finished_match(request: HttpRequest, code: str) -> Match:
    """A match whose seed and hands can no longer give anything away."""
    match = visible_match(request, code)
    if match.status != Status.FINISHED:
        raise Refusal(_("This opens when the match is over: it would show hidden cards."), 403)
    return match


def _is_seated(match: Match, guest: UUID) -> bool:
    return Seat.objects.filter(match=match, player=guest).exists()
