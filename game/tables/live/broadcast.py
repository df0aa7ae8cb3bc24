"""Sends the new state of a table to its sockets on every worker."""

from functools import lru_cache
from typing import Any

import msgspec

from game.web import channel_layer

from ..table import Table

# Cached, because all the sockets of a table get the same message.
_decoded = lru_cache(32)(msgspec.msgpack.Decoder(Table).decode)


def get_group_name(code: str) -> str:
    return f"table.{code}"


def decode_table(message: dict[str, Any]) -> Table:
    return _decoded(message["table"])


def announce(table: Table) -> None:
    message = {"type": "table.changed", "table": msgspec.msgpack.encode(table)}
    channel_layer.send(get_group_name(table.code), message)
