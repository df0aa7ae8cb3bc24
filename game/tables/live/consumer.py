"""A table's websocket. It only sends: moves come by POST, and all that a browser says is "ping".

It is a plain ASGI application on Channels' layer. Channels' own consumers visit the one shared
database thread for every message, so one slow query there would stall every socket.
"""

import asyncio
import logging
import secrets
import time
from contextlib import suppress
from typing import Any
from uuid import UUID

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import OperationalError
from django.http import HttpRequest
from django.utils import translation
from django.utils.module_loading import import_string

from game.players import channel as own_channel
from game.players.guests import key_in, visitor_of
from game.web.refusals import Refusal

from ..codes import normalised
from ..forms import ShownForm
from ..scenes.matches import Viewer
from ..scenes.partials import render_update, viewer_as
from ..services import presence
from ..table import Table
from . import broadcast, guard

logger = logging.getLogger(__name__)

FRAMES_PER_TEN_SECONDS = 40
PONG = "<!-- pong -->"
POLICY_VIOLATION, TRY_AGAIN = 1008, 1013
# Redis is optional, and so is its library.
LayerError: type[Exception] = import_string("redis.RedisError") if settings.REDIS_URL else OSError

# By the browser's key, or by address for those without a cookie.
_open: dict[UUID | str, set["TableConsumer"]] = {}


def open_sockets() -> list["TableConsumer"]:
    """This worker's. Safe to call from another thread."""
    return [socket for sockets in list(_open.values()) for socket in list(sockets)]


async def table_socket(scope: Any, receive: Any, send: Any) -> None:
    """`scope["request"]` is the handshake, as an HttpRequest."""
    await receive()
    request, code = scope["request"], normalised(scope["url_route"]["kwargs"]["code"])[:20]
    device = key_in(request.COOKIES)
    owner = device or request.META["REMOTE_ADDR"]
    has_room = guard.has_room(len(_open.get(owner, ())), has_cookie=device is not None)
    if not (code and has_room and guard.is_same_origin(request)):
        await send({"type": "websocket.close"})
        return

    consumer = TableConsumer(request, code, send)
    _open.setdefault(owner, set()).add(consumer)
    try:
        await consumer.serve(request, receive)
    except (Refusal, DatabaseError):
        await consumer.close(TRY_AGAIN)
    except LayerError as error:
        # The page polls until it gets a socket.
        logger.warning("A socket could not be served: %s", type(error).__name__)
        await consumer.close(TRY_AGAIN)
    finally:
        _open[owner].discard(consumer)
        if not _open[owner]:
            del _open[owner]
        if consumer.is_attending:
            # If this fails, the row lapses by itself.
            with suppress(DatabaseError):
                await database_sync_to_async(presence.socket_closed)(consumer.key)


class TableConsumer:
    """Holds only the newest table for its reader, so a slow reader costs no memory."""

    def __init__(self, request: HttpRequest, code: str, send: Any) -> None:
        self.code, self.key = code, secrets.token_hex(12)
        #: The browser's key, and the player that it led to when the socket opened.
        self.device: UUID | None = None
        self.guest: UUID | None = None
        self.version, self.is_attending = -1, False
        self._send = send
        self._loop, self._wake = asyncio.get_running_loop(), asyncio.Event()
        self._waiting: Table | None = None
        self._owes_pong = self._is_dismissed = False
        page = ShownForm.read(request.GET)
        self._tab: str = page["tab"]
        # The ply and the version that the page is known to have.
        self._shown: tuple[int | None, int | None] = page["since"], None

    async def serve(self, request: HttpRequest, receive: Any) -> None:
        layer: Any = get_channel_layer()
        groups, channel = [broadcast.group_of(self.code)], await layer.new_channel()
        tasks = [asyncio.create_task(self._listen(layer, channel))]
        try:
            # Join first, then read: a change in between then arrives twice, not never.
            await layer.group_add(groups[0], channel)
            table = await database_sync_to_async(guard.admitted_table)(request, self.code)
            if not (visitor := visitor_of(request)).is_new:
                self.device, self.guest = visitor.key, visitor.id
                groups.append(own_channel.group_of(visitor.id))
                await layer.group_add(groups[1], channel)
            language = translation.get_language_from_request(request)
            token = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")[:64]
            viewer = viewer_as(request, table, self.guest, token)
            await self._send({"type": "websocket.accept"})
            self._offer(table)
            tasks.append(asyncio.create_task(self._write(viewer, language)))
            await self._read(receive)
        finally:
            with suppress(LayerError):
                for task in tasks:
                    task.cancel()
                for group in groups:
                    await layer.group_discard(group, channel)

    async def close(self, code: int, reason: str = "") -> None:
        with suppress(OSError, RuntimeError):
            await self._send({"type": "websocket.close", "code": code, "reason": reason})

    def offer_from_thread(self, table: Table) -> None:
        self._loop.call_soon_threadsafe(self._offer, table)

    def dismiss_from_thread(self) -> None:
        self._loop.call_soon_threadsafe(self._dismiss)

    def _dismiss(self) -> None:
        """The browser is now someone else, or the match went back, as its next socket will find."""
        self._is_dismissed = True
        self._wake.set()

    def _offer(self, table: Table) -> None:
        if table.version > self.version:
            self.version, self._waiting = table.version, table
            self._wake.set()

    async def _read(self, receive: Any) -> None:
        window = frames = 0
        while (message := await receive())["type"] == "websocket.receive":
            now = int(time.monotonic()) // 10
            window, frames = now, frames + 1 if now == window else 1
            if frames == FRAMES_PER_TEN_SECONDS + 1:
                await self.close(POLICY_VIOLATION, "Too many messages")
            elif message.get("text") == "ping":
                self._owes_pong = True
                self._wake.set()

    async def _listen(self, layer: Any, channel: str) -> None:
        while message := await layer.receive(channel):
            if message["type"] == own_channel.KEYS_CHANGED:
                if self.device and self.device.hex in message["keys"]:
                    self._dismiss()
                continue
            table = broadcast.table_in(message)
            if self._tab and message["tab"] == self._tab:
                # `_shown` stays, so the next frame tells this play again if the response was lost.
                self.version = max(self.version, table.version)
            else:
                self._offer(table)

    async def _write(self, viewer: Viewer, language: str) -> None:
        # For this task alone.
        translation.activate(language)
        try:
            while await self._wake.wait():
                self._wake.clear()
                if self._is_dismissed:
                    return await self.close(TRY_AGAIN)
                if table := self._waiting:
                    self._waiting = None
                    await self._show(table, viewer)
                if self._owes_pong:
                    self._owes_pong = False
                    await self._send({"type": "websocket.send", "text": PONG})
        except Exception as error:
            if not isinstance(error, OSError | RuntimeError | OperationalError | Refusal):
                logger.exception("A table could not be sent")
            await self.close(TRY_AGAIN)

    async def _show(self, table: Table, viewer: Viewer) -> None:
        html = render_update(table, viewer, *self._shown)
        self._shown = table.ply, table.version
        await self._send({"type": "websocket.send", "text": html})
        if not self.guest or not presence.is_tracked(table, self.guest):
            return
        if not (self.is_attending and table.has_here(self.guest)):
            self.is_attending = True
            await database_sync_to_async(presence.socket_opened)(self.code, self.guest, self.key)
