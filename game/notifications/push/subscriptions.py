"""Keeps each subscription with one device of one player, as people sign in and out."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from game.players import devices, preferences
from game.players.identity import Identity, get_identity, get_or_create_player
from game.players.locking import lock_players
from game.web.exceptions import Refusal

from ..models import PushSettings, PushSubscription

MAX_SUBSCRIPTIONS = 10
_DECLINED = "push"


def get_subscription(request: HttpRequest) -> PushSubscription | None:
    """That of this browser and its current player."""
    return PushSubscription.objects.filter(device=get_identity(request).key).first()


def has_declined(request: HttpRequest) -> bool:
    return _DECLINED in preferences.read(request, preferences.DECLINED).split(".")


def decline(request: HttpRequest) -> None:
    """Push is no longer offered to this player. They can still turn it on in their settings."""
    preferences.save(request, {preferences.DECLINED: _DECLINED})


@transaction.atomic
def subscribe(request: HttpRequest, endpoint: str, p256dh: str, auth: str, zone: str) -> None:
    """Replaces this device's subscription. `zone` is used only if the player has none yet."""
    player, identity = get_or_create_player(request), get_identity(request)
    lock_players(player.id)
    devices.register(request, player)
    # A browser has one endpoint for all its players. Those who are not in its cookie cannot come
    # back to it: the cookies were cleared.
    same_browser = PushSubscription.objects.filter(endpoint=endpoint)
    same_browser.exclude(device__in=list(identity.verified_keys())).delete()
    others = PushSubscription.objects.filter(device__player=player).exclude(device=identity.key)
    if others.count() >= MAX_SUBSCRIPTIONS:
        message = _("You can get notifications on up to %(limit)s devices. Turn one off first.")
        raise Refusal(message % {"limit": MAX_SUBSCRIPTIONS}, 409)
    fields = {"endpoint": endpoint, "p256dh": p256dh, "auth": auth, "language": get_language()}
    own, _created = PushSubscription.objects.get_or_create(device_id=identity.key, defaults=fields)
    retry_at = own.retry_at if own.endpoint == endpoint else None
    PushSubscription.objects.filter(pk=own.pk).update(**fields, retry_at=retry_at, lent_to=None)
    PushSettings.objects.get_or_create(player=player, defaults={"zone": zone})


@transaction.atomic
def save_settings(request: HttpRequest, values: dict[str, Any]) -> None:
    player = get_or_create_player(request)
    lock_players(player.id)
    settings = PushSettings(player=player, **values)
    settings.daily_due_at = settings.get_next_reminder()
    settings.save()


def move_subscription(old: UUID, new: UUID, **kwargs: Any) -> None:
    """Receives `key_replaced`: the same person goes on using the browser, with another key."""
    if not PushSubscription.objects.filter(device=new).exists():
        PushSubscription.objects.filter(device=old).update(device=new, lent_to=None)


def pause_other_players(identity: Identity, **kwargs: Any) -> None:
    """Receives `player_switched`: only whoever uses the browser now gets pushes on it."""
    here = PushSubscription.objects.filter(device__in=list(identity.verified_keys()))
    here.exclude(device=identity.key).update(lent_to=identity.key)
    here.filter(device=identity.key).update(lent_to=None)


def delete_subscriptions(keys: list[UUID], **kwargs: Any) -> None:
    """Receives `devices_ended`. A browser that was lent to one of them is its owner's again."""
    PushSubscription.objects.filter(device__in=keys).delete()
    PushSubscription.objects.filter(lent_to__in=keys).update(lent_to=None)
