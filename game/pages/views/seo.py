"""robots.txt and the sitemap."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.sitemaps import Sitemap, views
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from game.web.links import shareable

from ..indexed_pages import PAGES, IndexedPage

# Tables and secret links are left open on purpose. A crawler that may not fetch a page never sees
# its `noindex`, and can list the bare address; and chat apps would show no preview.
CLOSED = ("/admin/", "/api/", "/learn/sandbox/")


class IndexedPagesSitemap(Sitemap):  # type: ignore[type-arg]
    i18n = alternates = x_default = True

    def __init__(self, origin: str) -> None:
        self.protocol, self.host = urlsplit(origin)[:2]

    def get_domain(self, site: Any = None) -> str:
        return self.host

    def items(self) -> list[IndexedPage]:
        return PAGES

    def location(self, page: IndexedPage) -> str:
        return page.path_in(get_language() or "")


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    if settings.FAMILY_ONLY:
        raise Http404
    return views.sitemap(request, {"reading": IndexedPagesSitemap(shareable(request, ""))})


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    lines = [f"Disallow: {path}" for path in (["/"] if settings.FAMILY_ONLY else CLOSED)]
    if not settings.FAMILY_ONLY:
        lines.append(f"Sitemap: {shareable(request, reverse('sitemap'))}")
    return HttpResponse("\n".join(["User-agent: *", *lines, ""]), "text/plain; charset=utf-8")
