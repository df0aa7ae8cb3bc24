"""A player's browsers: letting one in, listing them, and signing them out."""

import uuid
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

import ua_parser
from django.db import transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from . import channel_groups, preference_cookies
from .identity import Visitor, become, get_visitor, keys_aside, lock_players, step_back
from .models import Device, Player, Transfer


@dataclass(frozen=True, slots=True)
class Listed:
    handle: uuid.UUID
    #: Such as "Firefox, Android", or empty.
    label: str
    seen_on: date | None
    is_this: bool


def note(request: HttpRequest, player: Player) -> None:
    """Gives this browser a row, as it needs before the player has any other."""
    Device.objects.get_or_create(key=player.id, defaults={"player": player})
    Device.objects.filter(key=get_visitor(request).key).update(**_facts(request))


def seen(request: HttpRequest) -> None:
    visitor = get_visitor(request)
    if visitor.is_listed and visitor.seen_on != timezone.localdate():
        Device.objects.filter(key=visitor.key).update(**_facts(request))


@transaction.atomic
def enter(request: HttpRequest, player: Player, device: Device | None = None) -> None:
    """This browser becomes that player, as a new device or that one. Its guest is set aside."""
    before, aside = get_visitor(request), keys_aside(request.COOKIES)
    lock_players(player.id)
    if before.player and before.player.has_account:
        end(before.id, Device.objects.filter(key=before.key))
    else:
        # Someone who has only watched has sockets too, perhaps at this player's own table.
        channel_groups.disconnect(before.id, [before.key])
        if before.player:
            preference_cookies.take_in(request)
            aside.append(before.key)
    device = device or Device.objects.create(key=uuid.uuid4(), player=player, **_facts(request))
    become(request, Visitor(device.key, player), aside)
    # What a visitor chose or learned before doing anything else is taken in by the next request.
    if before.player and before.id != player.id:
        preference_cookies.forget(request)


@transaction.atomic
def leave(request: HttpRequest) -> None:
    visitor = get_visitor(request)
    end(visitor.id, Device.objects.filter(key=visitor.key))
    step_back(request)
    preference_cookies.forget(request)


def end(player: uuid.UUID, devices: QuerySet[Device]) -> int:
    """Signs these out, and cancels the links to other devices, which any of them may have made."""
    keys = list(devices.filter(player=player, ended=False).values_list("key", flat=True))
    Device.objects.filter(key__in=keys).update(ended=True, agent="")
    if keys:
        Transfer.objects.filter(player=player).delete()
        channel_groups.disconnect(player, keys)
    return len(keys)


def listed(visitor: Visitor) -> list[Listed]:
    rows = Device.objects.filter(player=visitor.id, ended=False)
    found = [
        Listed(row.handle, _label(row.agent), row.seen_on, row.key == visitor.key)
        for row in rows.order_by(F("seen_on").desc(nulls_last=True), "handle")
    ]
    return sorted(found, key=lambda device: not device.is_this)


def strayed(players: dict[uuid.UUID, uuid.UUID]) -> Iterable[uuid.UUID]:
    """Of these keys, each with the player that it led to, those that no longer do."""
    rows = Device.objects.filter(key__in=players).values_list("key", "player", "ended")
    now = {key: None if ended else player for key, player, ended in rows}
    return (key for key, player in players.items() if now.get(key, key) != player)


def _facts(request: HttpRequest) -> dict[str, object]:
    agent = "".join(filter(str.isprintable, request.headers.get("User-Agent", "")[:300]))
    return {"agent": agent, "seen_on": timezone.localdate()}


def _label(agent: str) -> str:
    parts = ua_parser.parse_user_agent(agent), ua_parser.parse_os(agent)
    return ", ".join(part.family for part in parts if part)
