"""A table's websocket. It only sends: moves come by POST, and all that a browser says is "ping"."""

import asyncio
import logging
import secrets
import time
from contextlib import suppress
from typing import Any
from uuid import UUID

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import OperationalError
from django.http import HttpRequest
from django.utils import translation
from django.utils.module_loading import import_string

from game.players.guests import guest_in
from game.players.limits import Limit
from game.players.refusals import Refusal

from . import broadcast
from .codes import normalised
from .loaders import visible_match
from .rendering import Viewer, number_in, render_update
from .services import presence
from .socket_guard import is_same_origin, request_of
from .table import Table, read_table

logger = logging.getLogger(__name__)

OPENINGS = Limit("sockets", per_guest=120, per_address=6000, seconds=60)
SOCKETS_PER_GUEST = 16
FRAMES_PER_TEN_SECONDS = 40
PONG = "<!-- pong -->"
POLICY_VIOLATION, TRY_AGAIN = 1008, 1013
# Redis is optional, and so is its library.
LayerError: type[Exception] = import_string("redis.RedisError") if settings.REDIS_URL else OSError

# By guest, or by address for those without a cookie.
_open: dict[UUID | str, set["TableConsumer"]] = {}


def open_sockets() -> list["TableConsumer"]:
    """This worker's. Safe to call from another thread."""
    return [socket for sockets in list(_open.values()) for socket in list(sockets)]


class TableConsumer(AsyncWebsocketConsumer):
    """Holds only the newest table for its reader, so a slow reader costs no memory."""

    code = ""
    version = -1
    is_attending = _has_seat = False
    guest: UUID | None = None
    _owner: UUID | str = ""
    _writer: asyncio.Task[None] | None = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        except LayerError as error:
            # The page polls until it gets a socket.
            logger.warning("A socket could not be served: %s", type(error).__name__)
            with suppress(OSError, RuntimeError):
                await send({"type": "websocket.close", "code": TRY_AGAIN})
        finally:
            await self._release()

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would first visit the shared database thread, for every message.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        scope: Any = self.scope
        request = request_of(scope)
        self.guest = guest_in(request.COOKIES)
        self._owner = self.guest or request.META.get("REMOTE_ADDR", "")
        crowded = len(_open.get(self._owner, ())) >= SOCKETS_PER_GUEST * (1 if self.guest else 16)
        code = normalised(scope["url_route"]["kwargs"]["code"])[:20]
        if not code or not is_same_origin(request) or (crowded and settings.RATE_LIMITS):
            await self.close()
            return

        self.code, self.key = code, secrets.token_hex(12)
        self._loop, self._wake = asyncio.get_running_loop(), asyncio.Event()
        self._waiting: Table | None = None
        self._owes_pong, self._frames = False, (0, 0)
        self._tab, self._since = request.GET.get("tab", "")[:32], number_in(request.GET, "since")
        self._language = translation.get_language_from_request(request)
        _open.setdefault(self._owner, set()).add(self)
        try:
            # Join first, then read: a change in between then arrives twice, not never.
            await self.channel_layer.group_add(broadcast.group_of(code), self.channel_name)
            table, self._viewer = await database_sync_to_async(self._admit)(request)
        except (Refusal, DatabaseError):
            await self.close()
            return
        await self.accept()
        self._offer(table)
        self._writer = asyncio.create_task(self._write())

    def _admit(self, request: HttpRequest) -> tuple[Table, Viewer]:
        OPENINGS.spend(request)
        table = read_table(visible_match(request, self.code))
        token = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")[:64]
        return table, Viewer.of(request, table, self.guest, token)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        window = int(time.monotonic()) // 10
        self._frames = (window, self._frames[1] + 1 if self._frames[0] == window else 1)
        if self._frames[1] == FRAMES_PER_TEN_SECONDS + 1:
            await self.close(POLICY_VIOLATION, "Too many messages")
        elif text_data == "ping":
            self._owes_pong = True
            self._wake.set()

    async def table_changed(self, message: dict[str, Any]) -> None:
        table = broadcast.table_in(message)
        if self._tab and message["tab"] == self._tab:
            # `_since` stays, so the next frame tells this play again if the response was lost.
            self.version = max(self.version, table.version)
        else:
            self._offer(table)

    def offer_from_thread(self, table: Table) -> None:
        self._loop.call_soon_threadsafe(self._offer, table)

    def _offer(self, table: Table) -> None:
        if table.version > self.version:
            self.version, self._waiting = table.version, table
            self._wake.set()

    async def _write(self) -> None:
        try:
            while await self._wake.wait():
                self._wake.clear()
                if table := self._waiting:
                    self._waiting = None
                    await self._show(table)
                if self._owes_pong:
                    self._owes_pong = False
                    await self.send(PONG)
        except Exception as error:
            if not isinstance(error, OSError | RuntimeError | OperationalError | Refusal):
                logger.exception("A table could not be sent")
            with suppress(OSError, RuntimeError):
                await self.close(TRY_AGAIN)

    async def _show(self, table: Table) -> None:
        had_seat, self._has_seat = self._has_seat, table.seat_of(self.guest) is not None
        if had_seat and not self._has_seat and table.snapshot:
            # This browser has become another player, whose cookie a new socket will bring.
            await self.close(TRY_AGAIN)
            return
        with translation.override(self._language):
            html = render_update(table, self._viewer, self._since)
        self._since = table.ply
        await self.send(html)
        if not self.guest or not presence.is_tracked(table, self.guest):
            return
        if not (self.is_attending and table.has_here(self.guest)):
            self.is_attending = True
            await database_sync_to_async(presence.socket_opened)(self.code, self.guest, self.key)

    async def _release(self) -> None:
        if not self.code:
            return
        if self._writer:
            self._writer.cancel()
            # A cancelled task keeps its traceback, which would tie this socket in a cycle.
            self._writer = None
        _open[self._owner].discard(self)
        if not _open[self._owner]:
            del _open[self._owner]
        if self.is_attending:
            # If this fails, the row lapses by itself.
            with suppress(DatabaseError):
                await database_sync_to_async(presence.socket_closed)(self.key)
        with suppress(LayerError):
            await self.channel_layer.group_discard(broadcast.group_of(self.code), self.channel_name)
