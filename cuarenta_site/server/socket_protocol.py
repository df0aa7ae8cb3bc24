"""Disconnects a websocket client that would use up the server's memory, and sets compression.

Uvicorn has no setting for this: it answers every ping frame, read or not, and keeps every empty
fragment. So this overrides asyncio's documented callbacks on uvicorn's protocol class, whose import
path is not documented. That is why pyproject.toml caps uvicorn's version. A browser that is
disconnected opens a new socket and gets the current table, so it misses nothing.
"""

import asyncio
import socket
from typing import cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from .socket_compression import SafeDeflateFactory

# The kernel may buffer about twice this for a socket. The process itself buffers nothing.
UNREAD_BYTES = 64 * 1024
# A normal page's heartbeats take most of a day to reach this total.
RECEIVED_BYTES = 128 * 1024


class BoundedProtocol(WebSocketsSansIOProtocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.conn.available_extensions = [SafeDeflateFactory()]
        self.__wire, self.__received = cast(asyncio.Transport, transport), 0
        self.__wire.set_write_buffer_limits(0)
        raw = transport.get_extra_info("socket")
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, UNREAD_BYTES)

    def data_received(self, data: bytes) -> None:
        self.__received += len(data)
        if self.__received > RECEIVED_BYTES:
            self.__wire.abort()
        else:
            super().data_received(data)

    def pause_writing(self) -> None:
        # Deferred, because uvicorn may be in the middle of a write, and write again.
        asyncio.get_running_loop().call_soon(self.__wire.abort)
