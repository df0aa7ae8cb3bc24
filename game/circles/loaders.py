"""Finds a circle by the code in its link."""

from django.http import HttpRequest

from game.players.identity import get_player_id
from game.players.throttling import RateLimit
from game.web.codes import find_by_code, possible_codes

from . import services
from .models import Circle, Member

CIRCLE_CHANGES = RateLimit("circle-changes", per_player=30, per_ip=600, seconds=600)


def get_circle(request: HttpRequest, code: str) -> Circle:
    own = Member.objects.active().filter(player=get_player_id(request))
    bookmarked = Circle.objects.filter(
        former_links__in=possible_codes(code), pk__in=own.values("circle")
    )
    circle = find_by_code(Circle.objects.all(), code) or bookmarked.first()
    if circle is None:
        raise services.NoSuchCircle
    return circle
