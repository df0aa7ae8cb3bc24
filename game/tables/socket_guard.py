"""Decides whether a websocket may open, by the same rules as a page."""

from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest


def request_of(scope: dict[str, Any]) -> HttpRequest:
    """The handshake as a request, so that cookies, language and limits are read as for a page."""
    scheme = "https" if scope.get("scheme") == "wss" else "http"
    query = scope.get("query_string", b"").decode(errors="replace").encode()
    return ASGIRequest(
        scope | {"method": "GET", "scheme": scheme, "query_string": query}, BytesIO()
    )


def is_same_origin(request: HttpRequest) -> bool:
    """Scheme, host and port must all be ours. Only a program that is no browser sends no origin."""
    try:
        ours = {f"{request.scheme}://{request.get_host()}".lower(), settings.PUBLIC_ORIGIN} - {""}
    except DisallowedHost:
        return False
    origin = request.headers.get("Origin")
    return origin is None or origin.lower() in ours
