"""Fetches a circle by its link."""

from django.http import HttpRequest

from game.daily.models import Circle
from game.players.identity import get_player_id
from game.players.throttling import RateLimit
from game.tables.codes import normalised

from . import services

CHANGES = RateLimit("circle-changes", per_player=30, per_ip=600, seconds=600)


def circle_at(request: HttpRequest, code: str) -> Circle:
    code, own = normalised(code), services.memberships().filter(player=get_player_id(request))
    bookmarked = Circle.objects.filter(former_links=code, pk__in=own.values("circle"))
    circle = Circle.objects.filter(code=code).first() or bookmarked.first()
    if circle is None:
        raise services.NoSuchCircle
    return circle
