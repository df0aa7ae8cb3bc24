"""The web app manifest, the service worker, the offline page, and installing on an iPhone."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from game.players import transfers
from game.players.identity import get_player
from game.players.views import TRANSFERS
from game.web.exceptions import Refusal
from game.web.links import shareable

ICONS = (("icon-192", 192, "any"), ("icon-512", 512, "any"), ("icon-maskable-512", 512, "maskable"))
OFFLINE_FILES = (
    "css/site.css",
    "art/icon.svg",
    "fonts/fraunces-latin-700-normal.woff2",
    "fonts/source-sans-3-latin-wght-normal.woff2",
)


@require_safe
def manifest(request: HttpRequest, token: str = "") -> HttpResponse:
    """With the token of a transfer, the installed app starts by using it."""
    icons = [
        {
            "src": static(f"art/{name}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": use,
        }
        for name, size, use in ICONS
    ]
    document = {
        "name": "Cuarenta",
        "description": _("The card game of Ecuador"),
        "lang": get_language(),
        "id": reverse("home"),
        "scope": reverse("home"),
        "start_url": reverse("start-app", args=[token]) if token else reverse("home"),
        "display": "standalone",
        "background_color": "#0f3d33",
        "theme_color": "#0a2b24",
        "icons": icons,
    }
    return JsonResponse(document, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    # The language is in the URL so that changing it makes a new worker, and a new offline page.
    kept = [f"{reverse('offline')}?{get_language()}", *map(static, OFFLINE_FILES)]
    return render(request, "pages/service_worker.js", {"kept": kept}, "text/javascript")


@require_POST
def install(request: HttpRequest) -> HttpResponse:
    """The steps to the home screen. That app has its own cookies, so a POST makes a transfer."""
    TRANSFERS.spend(request)
    return redirect("start-app", transfers.offer(request, reverse("my-notifications")))


@require_safe
def start_app(request: HttpRequest, token: str) -> HttpResponse:
    """The installed app opens this at every start, long after its transfer has been used."""
    player, transfer = get_player(request), None
    with suppress(Refusal):
        transfer = transfers.find(token)
    if transfer is None:
        return redirect("home") if player else render(request, "pages/app_without_player.html")
    if player != transfer.player:
        return redirect("transfer", token)
    # This is the browser that made the transfer, or an app that was given a copy of its cookies.
    link = shareable(request, reverse("transfer", args=[token]))
    context = {"token": token, "link": link, "minutes": transfers.MINUTES}
    return render(request, "pages/install.html", context)


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/offline.html")
