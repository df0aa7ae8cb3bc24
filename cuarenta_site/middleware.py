"""Site-wide middleware: compression, headers, size limits and logging."""

import logging
import time
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, StreamingHttpResponse
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path
from django.utils.translation import gettext as _

from game.pages.indexed_pages import indexed_page
from game.players.stale_forms import is_stale
from game.web import compression
from game.web.links import find_page, is_page

from .errors import explain, max_request_bytes, too_large

logger = logging.getLogger(__name__)

View = Callable[[HttpRequest], HttpResponse]

POLICY = "default-src 'self'; base-uri 'self'; frame-ancestors 'self'; form-action 'self'"
SLOW_SECONDS = 2
MIN_COMPRESSED_BYTES = 200


def compress(get_response: View) -> View:
    """Replaces Django's GZipMiddleware, which compresses secrets together with users' text."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not _is_worth_compressing(response):
            return response
        patch_vary_headers(response, ["Accept-Encoding"])
        if "gzip" not in request.headers.get("Accept-Encoding", ""):
            return response
        if isinstance(response, StreamingHttpResponse):
            response.streaming_content = compression.gzip(iter(response))
        else:
            response.content = b"".join(compression.gzip([response.content]))
            response["Content-Length"] = len(response.content)
        response["Content-Encoding"] = "gzip"
        return response

    return middleware


def _is_worth_compressing(response: HttpResponse) -> bool:
    if response.has_header("Content-Encoding"):
        return False
    if response.streaming:
        return response["Content-Type"] == "application/json"
    is_binary = compression.PLACEHOLDER in response.content
    return not is_binary and len(response.content) >= MIN_COMPRESSED_BYTES


def page_headers(get_response: View) -> View:
    # A form that is posted to the site's old URL is redirected to the new one.
    policy = f"{POLICY} {settings.PUBLIC_ORIGIN}" if settings.OLD_ORIGINS else POLICY

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", policy)
        # Pages hold one player's cards, and the Back button must not show an old table.
        response.headers.setdefault("Cache-Control", "no-store")
        if not indexed_page(request):
            response.headers.setdefault("X-Robots-Tag", "noindex")
        return response

    return middleware


def links_from_chats(get_response: View) -> View:
    """Redirects a link that a chat has added something to, such as an emoji, to its page."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # 301 is Django's redirect that only appends a slash.
        is_unresolved = response.status_code in (301, 404) and not is_page(request.path)
        if is_unresolved and request.method in ("GET", "HEAD"):
            page, query = find_page(request.path), request.META.get("QUERY_STRING")
            if page and page != f"{request.path}/":
                return HttpResponseRedirect(escape_uri_path(page) + (f"?{query}" if query else ""))
        return response

    return middleware


def size_limit(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        limit = max_request_bytes(request.path)
        too_long = int(request.META.get("CONTENT_LENGTH") or 0) > limit
        return too_large(request, limit) if too_long else get_response(request)

    return middleware


class StaleFormMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: View, *args: object) -> HttpResponse | None:
        if not is_stale(request, view):
            return None
        message = _(
            "Nothing was changed: that page was opened by a player who is no longer the one in "
            "this browser. Open the page again."
        )
        return explain(request, 409, message)


def log_slow_requests(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        began = time.monotonic()
        response = get_response(request)
        if (took := time.monotonic() - began) > SLOW_SECONDS:
            # Logs the route and not the path, because some paths are secrets.
            route = request.resolver_match.route if request.resolver_match else ""
            logger.warning("%s /%s took %.1f s", request.method, route, took)
        return response

    return middleware
