"""Each player's own group on the channel layer. Every socket of theirs is in it."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db import transaction

from game.web import channel_layer

KEYS_CHANGED = "keys.changed"
NOTICES_CHANGED = "notices.changed"


def group_of(player: UUID) -> str:
    return f"player.{player.hex}"


def tell(player: UUID, message: dict[str, Any]) -> None:
    """Once the transaction is committed."""
    transaction.on_commit(lambda: channel_layer.send(group_of(player), message), robust=True)


def disconnect(player: UUID, keys: Iterable[UUID]) -> None:
    """These keys no longer lead to this player, so their sockets must close."""
    tell(player, {"type": KEYS_CHANGED, "keys": [key.hex for key in keys]})
