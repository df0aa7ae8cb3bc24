"""Redirects from the site's old URLs to the new one, and transfers the player there."""

from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django_htmx.middleware import HtmxDetails

from game.web import links
from game.web.exceptions import Refusal

from . import preferences, transfers
from .identity import get_player
from .throttling import RateLimit

View = Callable[[HttpRequest], HttpResponse]

MOVES = RateLimit("moves-of-address", per_player=60, per_ip=2000, seconds=600)
_NOT_CARRIED = ("/continue/", "/admin/", "/static/")


def redirect_old_urls(get_response: View) -> View:
    # A change of scheme alone keeps the cookies, so it needs no transfer.
    old_hosts = {urlsplit(origin).netloc for origin in settings.OLD_ORIGINS}
    old_hosts.discard(urlsplit(settings.PUBLIC_ORIGIN).netloc)
    if not old_hosts:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponse:
        # A page that is already open goes on working, so that no move and no form is lost.
        is_page = request.method in ("GET", "HEAD") and not HtmxDetails(request)
        if not is_page or request.path == "/healthz" or request.get_host().lower() not in old_hosts:
            return get_response(request)
        carried = ""
        with suppress(Refusal, OperationalError, InterfaceError):
            carried = _transfer_path(request)
        # Not a 301, which browsers and search engines keep even if the site moves back.
        response = HttpResponseRedirect(
            settings.PUBLIC_ORIGIN + (carried or request.get_full_path())
        )
        add_never_cache_headers(response)
        return response

    return middleware


def _transfer_path(request: HttpRequest) -> str:
    """The path of a transfer link, or "" if the visitor is not a player."""
    is_opened = request.headers.get("Sec-Fetch-Dest", "document") in ("document", "empty")
    if not is_opened or request.path.startswith(_NOT_CARRIED) or not get_player(request):
        return ""
    MOVES.spend(request)
    with translation.override(preferences.get_language(request)):
        destination = request.get_full_path() if links.is_page(request.path) else "/"
        return reverse("transfer", args=[transfers.offer(request, destination, moving=True)])
