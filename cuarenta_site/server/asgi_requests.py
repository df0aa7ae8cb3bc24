"""Turns an ASGI scope into a WSGI environ, or into a minimal Django request."""

import sys
from io import BytesIO
from typing import Any

from django.http import HttpRequest, QueryDict, parse_cookie

LONGEST_QUERY = 500


def wsgi_environ(scope: dict[str, Any], body: bytes = b"") -> dict[str, Any]:
    """The WSGI environ that PEP 3333 describes."""
    host, port = scope.get("server") or ("localhost", 80)
    environ = {
        "REQUEST_METHOD": scope.get("method", "GET"),
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope.get("query_string", b"").decode("latin-1"),
        "CONTENT_LENGTH": str(len(body)),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope.get('http_version', '1.1')}",
        "REMOTE_ADDR": (scope.get("client") or [""])[0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": "https" if scope.get("scheme") in ("https", "wss") else "http",
        "wsgi.input": BytesIO(body),
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for name, raw in scope["headers"]:
        # Headers with underscores are dropped: they could imitate one that only the proxy sets.
        if b"_" in name:
            continue
        key, value = name.decode("latin-1").upper().replace("-", "_"), raw.decode("latin-1")
        key = key if key == "CONTENT_TYPE" else f"HTTP_{key}"
        joint = "; " if key == "HTTP_COOKIE" else ","
        environ[key] = environ[key] + joint + value if key in environ else value
    return environ


class BareRequest(HttpRequest):
    """A request that meets no middleware: a websocket handshake, or one refused with 503."""

    def __init__(self, scope: dict[str, Any]) -> None:
        super().__init__()
        self.META = wsgi_environ(scope)
        self.path = self.path_info = scope["path"]
        self.GET = QueryDict(self.META["QUERY_STRING"][:LONGEST_QUERY])
        self.COOKIES = parse_cookie(self.META.get("HTTP_COOKIE", ""))

    @property
    def scheme(self) -> str:
        return str(self.META["wsgi.url_scheme"])


def with_request(application: Any) -> Any:
    """ASGI middleware that puts a Django request in a websocket's scope, for its cookies."""

    async def middleware(scope: dict[str, Any], receive: Any, send: Any) -> None:
        await application(scope | {"request": BareRequest(scope)}, receive, send)

    return middleware
