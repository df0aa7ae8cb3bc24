"""The base websocket consumer. It checks the origin and limits, and announces new notices.

It is a plain ASGI application on Channels' layer. Channels' own consumers use the one shared
database thread for every message, so one slow query there would stall every socket.
"""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any
from uuid import UUID

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.db import Error as DatabaseError
from django.db import OperationalError
from django.http import HttpRequest
from django.utils import translation
from django.utils.module_loading import import_string

from game.players import channel_groups, preferences
from game.players.identity import browser_key, get_identity
from game.players.throttling import RateLimit
from game.web.exceptions import Refusal

from .models import Notice

logger = logging.getLogger(__name__)

OPENINGS = RateLimit("sockets", per_player=120, per_ip=6000, seconds=60)
SOCKETS_PER_PLAYER = 16
# For browsers without a cookie.
SOCKETS_PER_IP = 256
FRAMES_PER_TEN_SECONDS = 40
PONG, LOOK = "<!-- pong -->", "<!-- notices -->"
POLICY_VIOLATION, TRY_AGAIN = 1008, 1013
# Redis is optional, and so is its library.
LAYER_ERRORS: tuple[type[Exception], ...] = (
    (import_string("redis.RedisError"),) if settings.REDIS_URL else ()
)

# Keyed by the consumer's class, and by the browser's key or else its IP address.
_open: dict[tuple[type, UUID | str], set["Socket"]] = {}


def open_sockets() -> list["Socket"]:
    """This worker's sockets. Safe to call from another thread."""
    return [socket for sockets in list(_open.values()) for socket in list(sockets)]


def is_same_origin(request: HttpRequest) -> bool:
    """Scheme, host and port must all be ours. A missing origin means it is not a browser."""
    try:
        ours = {f"{request.scheme}://{request.get_host()}".lower(), settings.PUBLIC_ORIGIN} - {""}
    except DisallowedHost:
        return False
    origin = request.headers.get("Origin")
    return origin is None or origin.lower() in ours


class Socket:
    """Queues nothing for a slow client. A subclass adds its own channel groups."""

    def __init__(self, scope: Any, send: Any) -> None:
        #: The handshake request.
        self.request: HttpRequest = scope["request"]
        self.groups: list[str] = []
        #: The browser's key, and the player that it led to when the socket opened.
        self.device: UUID | None = None
        self.player_id: UUID | None = None
        self._send, self._is_dismissed, self._owed = send, False, set[str]()
        self.loop, self.wake = asyncio.get_running_loop(), asyncio.Event()

    @classmethod
    async def application(cls, scope: Any, receive: Any, send: Any) -> None:
        await receive()
        socket, key = cls(scope, send), browser_key(scope["request"])
        owner = cls, key or socket.request.META["REMOTE_ADDR"]
        most = SOCKETS_PER_PLAYER if key else SOCKETS_PER_IP
        is_full = settings.RATE_LIMITS and len(_open.get(owner, ())) >= most
        if is_full or not is_same_origin(socket.request):
            await send({"type": "websocket.close"})
            return
        _open.setdefault(owner, set()).add(socket)
        try:
            await socket._serve(receive)
        except (Refusal, DatabaseError, OSError):
            # OSError means that the browser has already left.
            await socket.close(TRY_AGAIN)
        except LAYER_ERRORS as error:
            # The page polls until it gets a socket.
            logger.warning("A socket could not be served: %s", type(error).__name__)
            await socket.close(TRY_AGAIN)
        finally:
            _open[owner].discard(socket)
            if not _open[owner]:
                del _open[owner]
            await socket.closed()

    def admit(self) -> None:
        """Runs in the database thread after `groups` are joined. Raises Refusal to refuse."""

    def told(self, message: dict[str, Any]) -> None:
        """Called for each message to one of `groups`."""

    def heard(self, text: str) -> None:
        """Called for each frame from the browser."""

    async def catch_up(self) -> None:
        """Sends what is new. Called on connecting, and whenever `wake` has been set."""

    async def closed(self) -> None:
        return

    async def say(self, text: str) -> None:
        await self._send({"type": "websocket.send", "text": text})

    async def close(self, code: int, reason: str = "") -> None:
        with suppress(OSError, RuntimeError):
            await self._send({"type": "websocket.close", "code": code, "reason": reason})

    def dismiss_from_thread(self) -> None:
        self.loop.call_soon_threadsafe(self._dismiss)

    def _dismiss(self) -> None:
        """Closes the socket because its player or access has changed. The page reconnects."""
        self._is_dismissed = True
        self.wake.set()

    def _identify(self) -> None:
        OPENINGS.spend(self.request)
        if not (identity := get_identity(self.request)).is_new:
            self.device, self.player_id = identity.key, identity.player_id

    def _read_database(self) -> None:
        self.admit()
        if self.player_id and Notice.objects.active_for(self.player_id).exists():
            self._owed.add(LOOK)

    async def _serve(self, receive: Any) -> None:
        await database_sync_to_async(self._identify)()
        layer: Any = get_channel_layer()
        name = await layer.new_channel()
        groups = self.groups + ([channel_groups.group_of(self.player_id)] if self.player_id else [])
        tasks = [asyncio.create_task(self._listen(layer, name))]
        try:
            # Joins the groups before reading, so that a change in between is not missed.
            for group in groups:
                await layer.group_add(group, name)
            await database_sync_to_async(self._read_database)()
            await self._send({"type": "websocket.accept"})
            self.wake.set()
            tasks.append(asyncio.create_task(self._write()))
            await self._read(receive)
        finally:
            with suppress(*LAYER_ERRORS):
                for task in tasks:
                    task.cancel()
                for group in groups:
                    await layer.group_discard(group, name)

    async def _read(self, receive: Any) -> None:
        window = frames = 0
        while (message := await receive())["type"] == "websocket.receive":
            now = int(time.monotonic()) // 10
            window, frames = now, frames + 1 if now == window else 1
            if frames == FRAMES_PER_TEN_SECONDS + 1:
                await self.close(POLICY_VIOLATION, "Too many messages")
            elif message.get("text") == "ping":
                self._owe(PONG)
            else:
                self.heard(message.get("text") or "")

    async def _listen(self, layer: Any, name: str) -> None:
        while message := await layer.receive(name):
            if message["type"] == channel_groups.NOTICES_CHANGED:
                self._owe(LOOK)
            elif message["type"] != channel_groups.KEYS_CHANGED:
                self.told(message)
            elif self.device and self.device.hex in message["keys"]:
                self._dismiss()

    def _owe(self, frame: str) -> None:
        self._owed.add(frame)
        self.wake.set()

    async def _write(self) -> None:
        # The active language applies to this asyncio task only.
        translation.activate(preferences.get_language(self.request))
        try:
            while await self.wake.wait():
                self.wake.clear()
                if self._is_dismissed:
                    return await self.close(TRY_AGAIN)
                await self.catch_up()
                while self._owed:
                    await self.say(self._owed.pop())
        except Exception as error:
            if not isinstance(error, OSError | RuntimeError | OperationalError | Refusal):
                logger.exception("A socket could not be written to")
            await self.close(TRY_AGAIN)
