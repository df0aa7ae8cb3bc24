"""Uvicorn's websocket protocol, made to hang up on a peer that would cost it memory.

A browser that is cut off opens a new socket and gets the current table, so it misses nothing.
"""

import asyncio
import socket

from django.conf import settings
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame

# Several tables. The kernel may hold about twice this for a socket, and the process this again.
UNREAD_BYTES = 64 * 1024


class BoundedProtocol(WebSocketsSansIOProtocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.transport.set_write_buffer_limits(UNREAD_BYTES)
        self.transport.get_extra_info("socket").setsockopt(
            socket.SOL_SOCKET, socket.SO_SNDBUF, UNREAD_BYTES
        )

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # A suspended parser is a reference cycle, which only a full collection would free.
        self.conn.parser.close()

    def pause_writing(self) -> None:
        # Pausing the application is not enough: uvicorn itself answers every ping frame.
        self.transport.abort()

    def handle_ping(self) -> None:
        if not self.transport.is_closing():
            super().handle_ping()

    def handle_text(self, event: Frame) -> None:
        # A page that sends its own heartbeat need not be asked whether it is there.
        if self.ping_timer:
            self.ping_timer.cancel()
            self.schedule_ping()
        super().handle_text(event)

    def handle_cont(self, event: Frame) -> None:
        # Empty fragments never reach the limit on a message's size.
        if len(self.frames) > settings.MAX_FRAME_BYTES:
            self.transport.abort()
        else:
            super().handle_cont(event)

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        # Closing would wait for ever for the peer to read what is left.
        self.transport.abort()
