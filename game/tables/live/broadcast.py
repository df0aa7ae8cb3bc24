"""Tells a table's sockets, on every worker, how the table now stands."""

from functools import lru_cache
from typing import Any

import msgspec

from game.web import channel_layer

from ..table import Table

# The sockets of a table all get the same message, one after the other.
_decoded = lru_cache(32)(msgspec.msgpack.Decoder(Table).decode)


def group_of(code: str) -> str:
    return f"table.{code}"


def table_in(message: dict[str, Any]) -> Table:
    return _decoded(message["table"])


def announce(table: Table, tab: str = "") -> None:
    """`tab` made the change and gets the table in its response, so its socket need not send it."""
    message = {"type": "table.changed", "table": msgspec.msgpack.encode(table), "tab": tab}
    channel_layer.send(group_of(table.code), message)
