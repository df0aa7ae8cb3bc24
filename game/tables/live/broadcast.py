"""Tells a table's sockets, on every worker, how the table now stands."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any

import msgspec
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

from ..table import Table

logger = logging.getLogger(__name__)

# While Redis hangs, announcements and health checks would otherwise pile up without end.
SEND_SECONDS = 3

# The sockets of a table all get the same message, one after the other.
_decoded = lru_cache(32)(msgspec.msgpack.Decoder(Table).decode)
_loop: asyncio.AbstractEventLoop | None = None


@contextmanager
def on_loop(loop: asyncio.AbstractEventLoop) -> Iterator[None]:
    """Names the server's loop. A channel layer's coroutines are not thread-safe, so run on it."""
    global _loop
    _loop = loop
    try:
        yield
    finally:
        _loop = None


def group_of(code: str) -> str:
    return f"table.{code}"


def table_in(message: dict[str, Any]) -> Table:
    return _decoded(message["table"])


def announce(table: Table, tab: str = "") -> None:
    """`tab` made the change and gets the table in its response, so its socket need not send it."""
    message = {"type": "table.changed", "table": msgspec.msgpack.encode(table), "tab": tab}
    _start(lambda layer: layer.group_send(group_of(table.code), message)).add_done_callback(_sent)


def _sent(sending: Future[None]) -> None:
    if not sending.cancelled() and (error := sending.exception()):
        # The change is saved, and the attendance job brings the sockets up to date.
        logger.warning("A table could not be announced: %s", type(error).__name__)


def echo() -> Future[None]:
    """Done when a message to a group has come back through the channel layer."""
    return _start(_echo)


async def _echo(layer: Any) -> None:
    group, channel = f"echo.{secrets.token_hex(8)}", await layer.new_channel()
    heard = asyncio.Event()

    async def listen() -> None:
        # Until it is cancelled, which is what makes a layer forget a channel.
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
    """On the server's loop. A command has none, and waits here instead."""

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
