"""The channel layer of a single process.

Channels' in-memory layer scans every channel for each message, so a move slows down as sockets are
added. This one touches only the group that it sends to. Use it from one event loop only.
"""

import asyncio
import secrets
from typing import Any

Message = dict[str, Any]


class LocalChannelLayer:
    """It follows Channels' layer specification."""

    extensions = ["groups", "flush"]

    def __init__(self, capacity: int = 100) -> None:
        self.capacity = capacity
        self._queues: dict[str, asyncio.Queue[Message]] = {}
        self._groups: dict[str, set[str]] = {}

    async def new_channel(self, prefix: str = "local.") -> str:
        channel = prefix + secrets.token_hex(12)
        self._queues[channel] = asyncio.Queue(self.capacity)
        return channel

    async def send(self, channel: str, message: Message) -> None:
        if (queue := self._queues.get(channel)) is not None:
            if queue.full():
                # A table's message holds the whole table, so the oldest can safely be dropped.
                queue.get_nowait()
            queue.put_nowait(message)

    async def receive(self, channel: str) -> Message:
        try:
            return await self._queues[channel].get()
        except asyncio.CancelledError:
            # A consumer signals that it has ended only by cancelling its receive.
            self._queues.pop(channel, None)
            raise

    async def group_add(self, group: str, channel: str) -> None:
        self._groups.setdefault(group, set()).add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        members = self._groups.get(group, set())
        members.discard(channel)
        if not members:
            self._groups.pop(group, None)

    async def group_send(self, group: str, message: Message) -> None:
        for channel in self._groups.get(group, ()):
            await self.send(channel, message)

    async def flush(self) -> None:
        self._queues.clear()
        self._groups.clear()
