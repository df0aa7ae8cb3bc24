"""Serves Django's WSGI application over ASGI, from a fixed pool of threads with a bounded queue.

Django's own ASGI handler gives each request a new thread and database connection, and switches
threads for every middleware, which doubles the cost of a move. Here the whole request runs in one
thread, and a slow client holds no thread while it sends or reads.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, closing
from typing import Any

from django.conf import settings
from django.http import HttpResponse

from cuarenta_site.errors import max_request_bytes, too_busy

from .asgi_requests import BareRequest, wsgi_environ

logger = logging.getLogger(__name__)

BODY_SECONDS = 30
# A large upload gets more time for as long as it keeps arriving at this rate.
SLOWEST_BYTES_A_SECOND = 10_000
# A body is held in memory, so only a few can be this large at once.
LARGE_BODY_BYTES, LARGE_BODIES = 4096 * 1024, 2

Message = dict[str, Any]


class ThreadedHandler:
    def __init__(self, application: Any) -> None:
        self._application = application
        self._threads = ThreadPoolExecutor(settings.HTTP_THREADS, thread_name_prefix="http")
        self._free_threads = asyncio.Semaphore(settings.HTTP_THREADS)
        self._large_bodies = asyncio.Semaphore(LARGE_BODIES)
        self._waiting = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async with AsyncExitStack() as held:
            try:
                body = await self._read_body(scope, receive, held)
            except TimeoutError:
                return await _send_whole(send, HttpResponse(status=408))
            if body is None:
                return None
            if not await self._take_thread():
                logger.warning("A request was turned away, with %s others waiting", self._waiting)
                return await _send_whole(send, too_busy(BareRequest(scope)))
            return await self._respond(wsgi_environ(scope, body), send)

    async def _read_body(self, scope: Any, receive: Any, held: AsyncExitStack) -> bytes | None:
        """Returns None if the client has left."""
        body, more, is_large = bytearray(), True, False
        deadline = asyncio.get_running_loop().time() + BODY_SECONDS
        async with asyncio.timeout_at(deadline) as timeout:
            # Reads just past the size limit, which is enough for the middleware to refuse it.
            while more and len(body) <= max_request_bytes(scope["path"]):
                if len(body) > LARGE_BODY_BYTES and not is_large:
                    is_large = True
                    await held.enter_async_context(self._large_bodies)
                message = await receive()
                if message["type"] == "http.disconnect":
                    return None
                body += message.get("body", b"")
                if more := message.get("more_body", False):
                    timeout.reschedule(deadline + len(body) / SLOWEST_BYTES_A_SECOND)
        return bytes(body)

    async def _respond(self, environ: dict[str, Any], send: Any) -> None:
        """Sends what the thread has produced so far. The thread never waits for the client."""
        loop, outbox = asyncio.get_running_loop(), asyncio.Queue[Message | None]()

        def on_done(_: object) -> None:
            self._free_threads.release()
            outbox.put_nowait(None)

        def post(message: Message) -> None:
            loop.call_soon_threadsafe(outbox.put_nowait, message)

        call = loop.run_in_executor(self._threads, self._call, environ, post)
        call.add_done_callback(on_done)
        while message := await outbox.get():
            await send(message)
        # If the thread failed half way, this raises, and the client sees a broken response.
        for message in await call:
            await send(message)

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

    def _call(self, environ: dict[str, Any], post: Callable[[Message], object]) -> list[Message]:
        """Posts the pieces of a streaming response, and returns the messages that remain."""
        head: list[Any] = []
        with closing(self._application(environ, lambda *given: head.extend(given))) as chunks:
            start = _start(int(head[0][:3]), head[1])
            if not getattr(chunks, "streaming", False):
                return [start, {"type": "http.response.body", "body": b"".join(chunks)}]
            post(start)
            for chunk in chunks:
                post({"type": "http.response.body", "body": chunk, "more_body": True})
        return [{"type": "http.response.body"}]


def _start(status: int, headers: Iterable[tuple[str, str]]) -> Message:
    encoded = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
    return {"type": "http.response.start", "status": status, "headers": encoded}


async def _send_whole(send: Any, response: HttpResponse) -> None:
    await send(_start(response.status_code, response.headers.items()))
    await send({"type": "http.response.body", "body": response.content})
