"""Decides whether a websocket may open, by the same rules as a page."""

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest

from game.players import following
from game.players.limits import Limit

from ..loaders import visible_match
from ..table import Table, read_table

OPENINGS = Limit("sockets", per_guest=120, per_address=6000, seconds=60)
SOCKETS_PER_GUEST = 16
# For those without a cookie.
SOCKETS_PER_ADDRESS = 256


def is_same_origin(request: HttpRequest) -> bool:
    """Scheme, host and port must all be ours. Only a program that is no browser sends no origin."""
    try:
        ours = {f"{request.scheme}://{request.get_host()}".lower(), settings.PUBLIC_ORIGIN} - {""}
    except DisallowedHost:
        return False
    origin = request.headers.get("Origin")
    return origin is None or origin.lower() in ours


def has_room(already_open: int, has_cookie: bool) -> bool:
    most = SOCKETS_PER_GUEST if has_cookie else SOCKETS_PER_ADDRESS
    return already_open < most or not settings.RATE_LIMITS


def admitted_table(request: HttpRequest, code: str) -> Table:
    """Raises Refusal."""
    following.follow(request)
    OPENINGS.spend(request)
    return read_table(visible_match(request, code))
