"""The web app manifest, the service worker and the offline page."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

ICONS = (("icon-192", 192, "any"), ("icon-512", 512, "any"), ("icon-maskable-512", 512, "maskable"))
OFFLINE_FILES = (
    "css/site.css",
    "art/icon.svg",
    "fonts/fraunces-latin-700-normal.woff2",
    "fonts/source-sans-3-latin-wght-normal.woff2",
)


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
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
        "start_url": reverse("home"),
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


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/offline.html")
