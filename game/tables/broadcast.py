"""Tells a table's sockets, on every worker, how the table now stands."""

import asyncio
import logging
from concurrent.futures import Future
from typing import Any

import msgspec
from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

from .table import Table

logger = logging.getLogger(__name__)

_decoder = msgspec.msgpack.Decoder(Table)
_loop: asyncio.AbstractEventLoop | None = None


def use_loop(loop: asyncio.AbstractEventLoop | None) -> None:
    """Names the server's loop. The channel layer is not thread-safe, so all sends go through it."""
    global _loop
    _loop = loop


def group_of(code: str) -> str:
    return f"table.{code}"


def table_in(message: dict[str, Any]) -> Table:
    return _decoder.decode(message["table"])


def announce(table: Table, tab: str = "") -> None:
    """`tab` made the change and gets the table in its response, so its socket need not send it."""
    layer = get_channel_layer()
    assert layer is not None
    message = {"type": "table.changed", "table": msgspec.msgpack.encode(table), "tab": tab}
    if _loop is None:
        async_to_sync(layer.group_send)(group_of(table.code), message)
    else:
        sending = layer.group_send(group_of(table.code), message)
        asyncio.run_coroutine_threadsafe(sending, _loop).add_done_callback(_report)


def _report(sent: Future[None]) -> None:
    # The change is saved, and the attendance job brings the sockets up to date.
    if not sent.cancelled() and (error := sent.exception()):
        logger.warning("A table could not be announced: %s", type(error).__name__)
