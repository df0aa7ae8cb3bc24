"""Puts `request.identity` on the request, and sets its cookies on the response."""

from contextlib import suppress

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django_htmx.middleware import HtmxDetails

from . import devices, preferences
from .identity import (
    KEYS_COOKIE,
    OLD_KEY_COOKIES,
    VISITOR_COOKIE,
    Identity,
    loaded_identity,
)
from .signing import signed, unsigned

#: The longest that browsers keep a cookie. Every page renews the player's.
COOKIE_AGE = 400 * 24 * 3600
# The first is the sign-in throttle's, and the second a visitor's language.
_ALSO_RENEWED = ("known", settings.LANGUAGE_COOKIE_NAME)
_NO_PLAYER_PATHS = ("/api/", "/healthz", "/static/", "/admin/")


class PlayerMiddleware(MiddlewareMixin):
    """Goes after LocaleMiddleware, whose language it replaces with the player's own."""

    def process_request(self, request: HttpRequest) -> None:
        if request.path.startswith(_NO_PLAYER_PATHS):
            return
        # With the database down, the rules can still be read. Other pages report the failure.
        with suppress(OperationalError, InterfaceError):
            preferences.import_old_cookies(request)
            translation.activate(preferences.get_language(request))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        identity = loaded_identity(request)
        if identity is None:
            return response
        is_html = response.get("Content-Type", "").startswith("text/html")
        is_page = is_html and request.method == "GET" and not HtmxDetails(request)
        has_changed, cookies = identity.keys != identity.sent_keys, identity.cookies
        # A request that comes without cookies has no keys, and cannot make a player because it
        # fails the CSRF check. So this never overwrites keys that the browser did not send.
        if has_changed or (is_page and identity.keys):
            cookies |= {KEYS_COOKIE: _keys_cookie(identity), **dict.fromkeys(OLD_KEY_COOKIES, "")}
        if identity.player:
            cookies[VISITOR_COOKIE] = ""
        elif identity.is_new and (is_page or has_changed):
            # Given before the first action, so that two tabs or two taps make one player.
            cookies[VISITOR_COOKIE] = signed(identity.key)
        for name in _ALSO_RENEWED if is_page else ():
            if (value := request.COOKIES.get(name, "")).isascii() and value.isprintable():
                cookies.setdefault(name, value)
        if is_page and identity.player:
            with suppress(OperationalError, InterfaceError):
                devices.record_visit(request, identity.player)
        for name, value in cookies.items():
            if value:
                secure = settings.SECURE_COOKIES
                response.set_cookie(
                    name, value, COOKIE_AGE, secure=secure, httponly=True, samesite="Lax"
                )
            elif name in request.COOKIES:
                response.delete_cookie(name, samesite="Lax")
        return response


def _keys_cookie(identity: Identity) -> str:
    """Signed afresh, which is how a browser moves to a new secret key."""
    return ".".join(signed(key) if (key := unsigned(each)) else each for each in identity.keys)
