"""Serves Django's pages over ASGI with one thread hop a request.

Django's own ASGI handler gives each request a new thread and database connection, and hops to it
for every middleware. That is most of the cost of a move. Here the whole request runs in one thread
of a fixed pool, and a slow client holds no thread while it sends or reads.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.http import HttpResponseBase

from .errors import too_large

BODY_SECONDS = 30


class ThreadedHandler(BaseHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(settings.HTTP_THREADS, thread_name_prefix="http")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        body = bytearray()
        more = True
        try:
            async with asyncio.timeout(BODY_SECONDS):
                while more and len(body) <= settings.MAX_REQUEST_BYTES:
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        return
                    body += message.get("body", b"")
                    more = message.get("more_body", False)
        except TimeoutError:
            start, content = {"type": "http.response.start", "status": 408}, b""
        else:
            loop = asyncio.get_running_loop()
            start, content = await loop.run_in_executor(self._threads, self._answer, scope, body)
        await send(start)
        await send({"type": "http.response.body", "body": content})

    def _answer(self, scope: Any, body: bytearray) -> tuple[dict[str, Any], bytes]:
        signals.request_started.send(sender=type(self), scope=scope)
        scope["query_string"] = scope["query_string"].decode(errors="replace").encode()
        request = ASGIRequest(scope, BytesIO(body))
        oversized = len(body) > settings.MAX_REQUEST_BYTES
        response = too_large(request) if oversized else self.get_response(request)
        try:
            content = b"".join(response)  # type: ignore[arg-type]
        finally:
            response.close()
        headers = _headers(response)
        return {
            "type": "http.response.start",
            "status": response.status_code,
            "headers": headers,
        }, content


def _headers(response: HttpResponseBase) -> list[tuple[bytes, bytes]]:
    cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    return [
        (name.encode(), value.encode("latin-1")) for name, value in [*response.items(), *cookies]
    ]
