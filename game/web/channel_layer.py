"""Sends messages to sockets on every worker, through the channel layer, from any thread."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)

# While Redis hangs, announcements and health checks would otherwise pile up without end.
SEND_SECONDS = 3

_loop: asyncio.AbstractEventLoop | None = None


@contextmanager
def on_loop(loop: asyncio.AbstractEventLoop) -> Iterator[None]:
    """Registers the server's event loop. The channel layer is not thread-safe, and runs on it."""
    global _loop
    _loop = loop
    try:
        yield
    finally:
        _loop = None


def send(group: str, message: dict[str, Any]) -> None:
    """Delivery is not guaranteed, so send only what is saved. A job repairs what is missed."""
    _start(lambda layer: layer.group_send(group, message)).add_done_callback(_sent)


def _sent(sending: Future[None]) -> None:
    if not sending.cancelled() and (error := sending.exception()):
        logger.warning("A change could not be announced: %s", type(error).__name__)


def echo() -> Future[None]:
    """A health check: completes when a test message has come back through the layer."""
    return _start(_echo)


async def _echo(layer: Any) -> None:
    group, channel = f"echo.{secrets.token_hex(8)}", await layer.new_channel()
    heard = asyncio.Event()

    async def listen() -> None:
        # Runs until cancelled, because cancelling is what makes a layer drop the channel.
        while True:
            await layer.receive(channel)
            heard.set()

    listener = asyncio.create_task(listen())
    try:
        await layer.group_add(group, channel)
        # Redis does not say when a subscription has begun, so the first message may be missed.
        while not heard.is_set():
            await layer.group_send(group, {"type": "echo"})
            with suppress(TimeoutError):
                await asyncio.wait_for(heard.wait(), 0.1)
    finally:
        listener.cancel()
        await layer.group_discard(group, channel)


def _start(work: Callable[[Any], Awaitable[None]]) -> Future[None]:
    """Runs on the server's event loop. A management command has none, so it waits here."""

    async def run() -> None:
        async with asyncio.timeout(SEND_SECONDS):
            await work(get_channel_layer())

    if _loop:
        return asyncio.run_coroutine_threadsafe(run(), _loop)
    done: Future[None] = Future()
    try:
        done.set_result(async_to_sync(run)())
    except Exception as error:
        done.set_exception(error)
    return done
