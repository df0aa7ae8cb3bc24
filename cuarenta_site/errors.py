"""Error responses: an HTML page, or plain text for htmx, or JSON for the API."""

import logging

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed, JsonResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django_htmx.middleware import HtmxDetails

from game.web.exceptions import Refusal
from game.web.links import url

logger = logging.getLogger(__name__)


def explain(request: HttpRequest, status: int, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"error": message}, status=status)
    # Some failures come before the middleware that sets `request.htmx`.
    if HtmxDetails(request):
        return HttpResponse(message, "text/plain; charset=utf-8", status)
    return render(request, "error.html", {"status": status, "message": message}, status=status)


class ErrorPageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):
            return explain(request, error.status, error.message)
        if isinstance(error, OperationalError | InterfaceError):
            logger.error("The database failed: %s", error)
            return too_busy(request)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """The Back button can GET a POST-only URL, for which Django's 405 is a blank page."""
        if request.method != "GET" or not isinstance(response, HttpResponseNotAllowed):
            return response
        page = explain(
            request, 405, _("This page cannot be opened by itself, so nothing was done.")
        )
        page["Allow"] = response["Allow"]
        return page


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return too_large(request, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    if isinstance(exception, DisallowedHost):
        logger.warning(
            "A request for %.100r was refused. If that is this site, set CUARENTA_URL to its "
            "address in %s, and restart it.",
            request.headers.get("Host"),
            settings.SETTINGS_FILE,
        )
    return explain(
        request, 400, _("That link or form is broken, or was meant for another address.")
    )


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return explain(request, 403, _("That page is not open to you."))


def not_found(request: HttpRequest, exception: Http404) -> HttpResponse:
    return explain(request, 404, _("There is nothing at this address. Check the link."))


def server_error(request: HttpRequest) -> HttpResponse:
    return explain(request, 500, _("Something broke on our side. Your match is safe: try again."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _(
        "That page was open too long, or cookies are blocked. Reload the page and try again."
    )
    return explain(request, 403, message)


def max_request_bytes(path: str) -> int:
    """The size limit of a request to this path."""
    return settings.MAX_UPLOAD_BYTES if path == url("upload") else settings.MAX_REQUEST_BYTES


def too_large(request: HttpRequest, limit: int) -> HttpResponse:
    size = f"{limit // 1024**2} MB" if limit >= 1024**2 else f"{limit // 1024} kB"
    return explain(request, 413, _("That is too large: the limit is %(size)s.") % {"size": size})


def too_busy(request: HttpRequest) -> HttpResponse:
    """The 503 response. It works without middleware, for a request that got no thread."""
    with translation.override(translation.get_language_from_request(request)):
        message = _("The server cannot save just now. Nothing is lost: try again in a moment.")
        response = explain(request, 503, message)
    response["Retry-After"], response["Cache-Control"] = "2", "no-store"
    return response
