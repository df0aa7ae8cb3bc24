"""Fetches a circle by its link, and counts the links that are only guessed."""

from django.http import HttpRequest

from game.players.guests import guest_id
from game.players.limits import Limit
from game.tables.codes import normalised
from game.web.refusals import Refusal

from . import circles
from .models import Circle

WRONG_LINKS = Limit("circle-links", per_guest=20, per_address=200, seconds=600)
CHANGES = Limit("circle-changes", per_guest=30, per_address=600, seconds=600)


def circle_at(request: HttpRequest, code: str) -> Circle:
    code, own = normalised(code), circles.memberships().filter(player=guest_id(request))
    bookmarked = Circle.objects.filter(former_links=code, pk__in=own.values("circle"))
    circle = Circle.objects.filter(code=code).first() or bookmarked.first()
    if circle is None:
        WRONG_LINKS.spend(request)
        raise circles.NoSuchCircle
    try:
        # Otherwise a guesser past the limit could still tell a hit from a miss.
        WRONG_LINKS.check(request)
    except Refusal:
        if not own.filter(circle=circle).exists():
            raise
    return circle
