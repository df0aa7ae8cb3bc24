"""What base.html needs to show a player's notices in a browser without scripts."""

from typing import Any

from django.http import HttpRequest

from game.notifications.views import get_notices_context
from game.players.identity import loaded_identity


def notices(request: HttpRequest) -> dict[str, Any]:
    """A function, since only a whole page needs the query."""
    identity = loaded_identity(request)
    is_player = identity is not None and identity.player is not None
    return {
        "get_notices_context": lambda: (
            get_notices_context(request, request.path) if is_player else {}
        )
    }
