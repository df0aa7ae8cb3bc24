"""The guest that a browser was before someone else came in on it. It may be a borrowed phone."""

from django.db import transaction
from django.http import HttpRequest

from . import devices
from .identity import bearer_of, become, get_player, get_visitor, keys_aside, lock_players
from .models import Device, Player
from .player_data import merge


def latest(request: HttpRequest) -> Player | None:
    """If it is still a guest, and still someone else."""
    keys, here = keys_aside(request.COOKIES), get_player(request)
    bearer = bearer_of(keys[-1]) if keys and here else None
    if bearer is None or bearer.player in (None, here):
        return None
    return None if bearer.player and bearer.player.has_account else bearer.player


@transaction.atomic
def bring(request: HttpRequest) -> None:
    """Joins that guest to the visitor. Its key, from before the visitor came in, opens nothing."""
    previous, visitor, keys = latest(request), get_visitor(request), keys_aside(request.COOKIES)
    if previous:
        lock_players(previous.id, visitor.id)
        merge(previous.id, visitor.id)
        devices.end(visitor.id, Device.objects.filter(key=keys.pop()))
        become(request, visitor, keys)
