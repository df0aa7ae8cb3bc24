"""Who is asking. Everyone is a guest, known by a signed cookie; there are no accounts."""

import uuid
from collections.abc import Callable, Mapping
from functools import lru_cache

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.http import HttpRequest, HttpResponse

from .models import Player

COOKIE = "guest"
# The longest that browsers keep a cookie. The pages that people come back by renew it.
COOKIE_SECONDS = 400 * 24 * 3600
_RENEWING = ("/", "/daily/", "/me/")

View = Callable[[HttpRequest], HttpResponse]
_NEW_GUEST = "cuarenta.new_guest"


def signed(guest: uuid.UUID) -> str:
    return Signer(salt=COOKIE).sign(guest.hex)


@lru_cache(4096)
def _unsigned(cookie: str) -> uuid.UUID | None:
    try:
        return uuid.UUID(Signer(salt=COOKIE).unsign(cookie))
    except (BadSignature, ValueError):
        return None


def guest_in(cookies: Mapping[str, str]) -> uuid.UUID | None:
    return _unsigned(cookies.get(COOKIE, "")[:100])


def guest_id(request: HttpRequest) -> uuid.UUID:
    """The visitor's id, which is also that of their Player if they have one. It reads no row."""
    return (
        request.META.get(_NEW_GUEST) or guest_in(request.COOKIES) or become(request, uuid.uuid4())
    )


def become(request: HttpRequest, guest: uuid.UUID) -> uuid.UUID:
    """From now on this browser is that guest."""
    request.META[_NEW_GUEST] = guest
    return guest


def player_of(request: HttpRequest) -> Player | None:
    return Player.objects.filter(id=guest_id(request)).first()


def enrol(request: HttpRequest, name: str = "") -> Player:
    """The visitor's Player, made if need be. A name, if given, is remembered for next time."""
    player, _ = Player.objects.get_or_create(id=guest_id(request), defaults={"name": name})
    if name and player.name != name:
        player.name = name
        player.save(update_fields=["name"])
    return player


def keep_cookie(response: HttpResponse, name: str, value: str) -> None:
    response.set_cookie(
        name,
        value,
        max_age=COOKIE_SECONDS,
        secure=settings.SECURE_COOKIES,
        httponly=True,
        samesite="Lax",
    )


def guest_cookie(get_response: View) -> View:
    """Middleware. The first page gives an id, so that two tabs acting at once are one guest."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_page = response.get("Content-Type", "").startswith("text/html")
        # A POST from another site comes without the cookie, and must not replace it.
        if is_page and request.method == "GET":
            guest = guest_id(request)
            if request.path in _RENEWING:
                become(request, guest)
        if _NEW_GUEST in request.META:
            keep_cookie(response, COOKIE, signed(request.META[_NEW_GUEST]))
        return response

    return middleware
