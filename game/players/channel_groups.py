"""Each player's group on the channel layer. All their sockets are in it."""

from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.db import transaction

from game.web import channel_layer

KEYS_CHANGED = "keys.changed"
NOTICES_CHANGED = "notices.changed"


def group_of(player_id: UUID) -> str:
    return f"player.{player_id.hex}"


def tell(player_id: UUID, message: dict[str, Any]) -> None:
    """Sends the message once the transaction is committed."""
    transaction.on_commit(lambda: channel_layer.send(group_of(player_id), message), robust=True)


def disconnect(player_id: UUID, keys: Iterable[UUID]) -> None:
    """These keys no longer lead to this player, so their sockets must close."""
    tell(player_id, {"type": KEYS_CHANGED, "keys": [key.hex for key in keys]})
