"""Serves Django's WSGI application over ASGI, from a fixed pool of threads with a bounded queue.

Django's own ASGI handler gives each request a new thread and database connection, and switches
threads for every middleware, which doubles the cost of a move. Here the whole request runs in one
thread, and a slow client holds no thread while it sends or reads.
"""

import asyncio
import logging
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any

from django.conf import settings

from cuarenta_site.errors import max_request_bytes, too_busy

from .asgi_requests import BareRequest, wsgi_environ

logger = logging.getLogger(__name__)

BODY_SECONDS = 30

Answer = tuple[int, Iterable[tuple[str, str]], bytes]


class ThreadedHandler:
    def __init__(self, application: Any) -> None:
        self._application = application
        self._threads = ThreadPoolExecutor(settings.HTTP_THREADS, thread_name_prefix="http")
        self._free_threads = asyncio.Semaphore(settings.HTTP_THREADS)
        self._waiting = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        body = bytearray()
        more = True
        try:
            async with asyncio.timeout(BODY_SECONDS):
                # Reads just past the size limit, which is enough for the middleware to refuse it.
                while more and len(body) <= max_request_bytes(scope["path"]):
                    message = await receive()
                    if message["type"] == "http.disconnect":
                        return
                    body += message.get("body", b"")
                    more = message.get("more_body", False)
        except TimeoutError:
            answer: Answer = 408, [], b""
        else:
            answer = await self._answer(scope, bytes(body))
        status, headers, content = answer
        encoded = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
        await send({"type": "http.response.start", "status": status, "headers": encoded})
        await send({"type": "http.response.body", "body": content})

    async def _answer(self, scope: Any, body: bytes) -> Answer:
        if not await self._take_thread():
            logger.warning("A request was turned away, with %s others waiting", self._waiting)
            refusal = too_busy(BareRequest(scope))
            return refusal.status_code, refusal.headers.items(), refusal.content
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._threads, self._call, wsgi_environ(scope, body))
        finally:
            self._free_threads.release()

    async def _take_thread(self) -> bool:
        """Waits for a free thread. The queue is limited, so it empties soon after an overload."""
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

    def _call(self, environ: dict[str, Any]) -> Answer:
        started: list[Any] = []
        with closing(self._application(environ, lambda *head: started.extend(head))) as chunks:
            content = b"".join(chunks)
        return int(started[0][:3]), started[1], content
