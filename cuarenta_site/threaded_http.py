"""Serves Django's pages over ASGI with one thread hop a request.

Django's own ASGI handler gives each request a new thread and database connection, and hops to it
for every middleware. That is most of the cost of a move. Here the whole request runs in one thread
of a fixed pool, and a slow client holds no thread while it sends or reads.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation
from django.utils.translation import gettext as _

from .errors import explain, too_large

logger = logging.getLogger(__name__)

BODY_SECONDS = 30
SLOW_SECONDS = 2

Answer = tuple[dict[str, Any], bytes]


class ThreadedHandler(BaseHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(settings.HTTP_THREADS, thread_name_prefix="http")
        self._free_threads = asyncio.Semaphore(settings.HTTP_THREADS)
        self._waiting = 0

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
            start, content = await self._answer(scope, body)
        await send(start)
        await send({"type": "http.response.body", "body": content})

    async def _answer(self, scope: Any, body: bytearray) -> Answer:
        scope["query_string"] = scope["query_string"].decode(errors="replace").encode()
        request = ASGIRequest(scope, BytesIO(body))
        if not await self._take_thread():
            logger.warning("A request was turned away, with %s others waiting", self._waiting)
            return _encoded(_too_busy(request))
        view = too_large if len(body) > settings.MAX_REQUEST_BYTES else self.get_response
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._threads, self._respond, view, request)
        finally:
            self._free_threads.release()

    async def _take_thread(self) -> bool:
        """The queue is bounded in length and in time, so an overload ends with its cause."""
        if not self._free_threads.locked():
            return await self._free_threads.acquire()
        if self._waiting >= settings.HTTP_QUEUE:
            return False
        self._waiting += 1
        try:
            async with asyncio.timeout(settings.HTTP_QUEUE_SECONDS):
                return await self._free_threads.acquire()
        except TimeoutError:
            return False
        finally:
            self._waiting -= 1

    def _respond(
        self, view: Callable[[HttpRequest], HttpResponseBase], request: ASGIRequest
    ) -> Answer:
        began = time.monotonic()
        signals.request_started.send(sender=type(self), scope=request.scope)
        response = view(request)
        if (took := time.monotonic() - began) > SLOW_SECONDS:
            route = request.resolver_match.route if request.resolver_match else ""
            logger.warning("%s /%s took %.1f s", request.method, route, took)
        try:
            return _encoded(response)
        finally:
            response.close()
            # Middleware ties a request in cycles, which would leave it to the garbage collector.
            vars(request).clear()


def _too_busy(request: HttpRequest) -> HttpResponseBase:
    with translation.override(translation.get_language_from_request(request)):
        message = _("The server cannot save just now. Nothing is lost: try again in a moment.")
        response = explain(request, 503, message)
    response["Retry-After"], response["Cache-Control"] = "2", "no-store"
    return response


def _encoded(response: HttpResponseBase) -> Answer:
    cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
    headers = [
        (name.encode(), value.encode("latin-1")) for name, value in [*response.items(), *cookies]
    ]
    start = {"type": "http.response.start", "status": response.status_code, "headers": headers}
    return start, b"".join(response)
