"""Signs a browser in as a player, and out again. Each browser's key is a Device."""

import uuid
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils import timezone

from . import channel_groups, player_data
from .identity import get_identity
from .locking import lock_players
from .models import Device, Player, Transfer

# Each signal is sent in the transaction that makes the change.
#: With `old` and `new`: a player's key on one browser is about to be ended, in favour of another.
key_replaced = Signal()
#: With `identity`: someone has signed in or out on that browser.
player_switched = Signal()
#: With `keys`: those devices have been signed out.
devices_ended = Signal()


def register(request: HttpRequest, player: Player) -> None:
    """Gives the player's first browser a Device row, as it needs before there is a second."""
    Device.objects.get_or_create(key=player.id, defaults={"player": player})
    Device.objects.filter(key=get_identity(request).key).update(**_last_use(request))


def record_visit(request: HttpRequest, player: Player) -> None:
    """Writes at most once a day."""
    if player.seen_on != (today := timezone.localdate()):
        Player.objects.filter(id=player.id).update(seen_on=today)
    if player.device_seen_on not in (None, today):
        Device.objects.filter(key=get_identity(request).key).update(**_last_use(request))


@transaction.atomic
def sign_in(request: HttpRequest, player: Player, device: Device | None = None) -> None:
    """Whoever was using this browser stays in its cookie, and is back after `sign_out`."""
    identity = get_identity(request)
    lock_players(player.id)
    # A visitor who only watched has sockets too, perhaps at this player's own table.
    channel_groups.disconnect(identity.player_id, [identity.key])
    key = (
        device or Device.objects.create(key=uuid.uuid4(), player=player, **_last_use(request))
    ).key
    earlier = [each for each in identity.verified_keys() if each != key]
    _end_keys(player.id, earlier, request, replacement=key)
    identity.use(key, player)
    player_switched.send(Device, identity=identity)


@transaction.atomic
def sign_out(request: HttpRequest) -> None:
    identity = get_identity(request)
    player, keys = identity.player, list(identity.verified_keys())
    if player is None:
        return
    elsewhere = Device.objects.filter(player=player, ended=False).exclude(key__in=keys)
    if player.has_account or elsewhere.exists():
        _end_keys(player.id, keys, request)
    else:
        # This key is their only way back, so it moves to the front of the list instead.
        identity.keys = [identity.keys[-1], *identity.keys[:-1]]
        channel_groups.disconnect(player.id, [identity.key])
    identity.load()
    player_switched.send(Device, identity=identity)


def previous_guest(request: HttpRequest) -> Player | None:
    """The browser's previous player, if they have no account and have something to merge."""
    _, player = get_identity(request).previous() or (None, None)
    return player if player and not player.has_account and player_data.has_history(player) else None


@transaction.atomic
def merge_previous_guest(request: HttpRequest) -> None:
    identity = get_identity(request)
    if (previous := identity.previous()) and not previous[1].has_account:
        key, guest = previous
        player_data.merge(guest.id, identity.player_id)
        # A copy of the guest's cookie must not open the player that they have joined.
        _end_keys(identity.player_id, [key], request, replacement=identity.key)


@transaction.atomic
def end(player_id: uuid.UUID, devices: QuerySet[Device]) -> list[uuid.UUID]:
    """Signs these devices out, and cancels the transfer links that any of them may have made."""
    keys = list(devices.filter(player=player_id, ended=False).values_list("key", flat=True))
    Device.objects.filter(key__in=keys).update(ended=True, agent="")
    if keys:
        Transfer.objects.filter(player=player_id).delete()
        channel_groups.disconnect(player_id, keys)
        devices_ended.send(Device, keys=keys)
    return keys


def changed_keys(players: dict[uuid.UUID, uuid.UUID]) -> set[uuid.UUID]:
    """Takes each key with the player that it led to, and returns those that no longer do."""
    rows = Device.objects.filter(key__in=players).values_list("key", "player", "ended")
    now = {key: None if ended else player for key, player, ended in rows}
    return {key for key, player in players.items() if now.get(key, key) != player}


def _end_keys(
    player_id: uuid.UUID,
    keys: list[uuid.UUID],
    request: HttpRequest,
    replacement: uuid.UUID | None = None,
) -> None:
    """Ends those of this browser's keys that are this player's."""
    theirs = Device.objects.filter(key__in=keys, player=player_id)
    for device in theirs if replacement else ():
        key_replaced.send(Device, old=device.key, new=replacement)
    for key in end(player_id, theirs):
        get_identity(request).forget(key)


def _last_use(request: HttpRequest) -> dict[str, Any]:
    agent = "".join(filter(str.isprintable, request.headers.get("User-Agent", "")[:300]))
    return {"agent": agent, "seen_on": timezone.localdate()}
