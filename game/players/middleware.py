"""Finds out who is asking before the page is made, and sets their cookies afterwards."""

from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django_htmx.middleware import HtmxDetails

from game.accounts import login_throttle

from . import devices, preference_cookies
from .identity import ASIDE, COOKIE, UNVERIFIED, Visitor, get_visitor, keys_aside
from .signing import signed

View = Callable[[HttpRequest], HttpResponse]

# The longest that browsers keep a cookie. Every page renews it.
COOKIE_SECONDS = 400 * 24 * 3600
_FOR_ANYONE = ("/api/", "/healthz", "/static/", "/admin/")


def identity(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith(_FOR_ANYONE):
            return get_response(request)
        try:
            preference_cookies.follow(request)
        except (OperationalError, InterfaceError):
            # The rules can still be read, and a page that needs the player says what is wrong.
            return get_response(request)
        arrived = get_visitor(request)
        response = get_response(request)
        visitor = get_visitor(request)
        is_html = response.get("Content-Type", "").startswith("text/html")
        if is_html and request.method == "GET" and not HtmxDetails(request):
            _renew(request, visitor)
        elif visitor is arrived and visitor.is_new and visitor.player is None:
            # A POST from another site comes without the key, and a poll may have set out with the
            # one before. Neither may replace the key that the browser has by now.
            visitor.cookies.pop(COOKIE, None)
            if visitor.was_signed_out:
                visitor.cookies.clear()
        for name, value in visitor.cookies.items():
            _set(response, name, value)
        return response

    return middleware


def _renew(request: HttpRequest, visitor: Visitor) -> None:
    """The first page gives a key too, so that two tabs acting at once are one guest."""
    # Signed afresh, which is how a browser moves to a new secret key.
    visitor.cookies.setdefault(COOKIE, signed(visitor.key))
    if ASIDE in request.COOKIES:
        visitor.cookies.setdefault(
            ASIDE, ".".join(map(signed, keys_aside(request.COOKIES))) or None
        )
    names = [UNVERIFIED, login_throttle.COOKIE]
    # Without a row to correct it, a page that raced a setting would put the old value back.
    is_from_here = f"//{request.headers.get('Host')}/" in request.headers.get("Referer", "")
    if visitor.player or not is_from_here:
        names += preference_cookies.FOLLOWING
    for name in names:
        if preference_cookies.can_be_ours(value := request.COOKIES.get(name, "")):
            visitor.cookies.setdefault(name, value)
    with suppress(OperationalError, InterfaceError):
        devices.seen(request)


def _set(response: HttpResponse, name: str, value: str | None) -> None:
    if value is None:
        response.delete_cookie(name, samesite="Lax")
    else:
        secure = settings.SECURE_COOKIES
        response.set_cookie(
            name, value, max_age=COOKIE_SECONDS, secure=secure, httponly=True, samesite="Lax"
        )
