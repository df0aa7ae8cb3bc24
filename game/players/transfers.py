""" "Continue on another device": a short-lived, single-use link that signs a browser in."""

from datetime import timedelta
from hashlib import sha256

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from game.web.codes import random_code
from game.web.exceptions import Refusal

from . import devices, player_data, preferences
from .identity import get_identity, get_or_create_player, get_player
from .locking import lock_players
from .models import Device, Transfer

MINUTES = 10
TOKEN_PATTERN = r"\w{24}(\.[0-9a-f]{32})?"


def offer(request: HttpRequest, destination: str, moving: bool = False) -> str:
    """Returns a new token. Earlier ones stay valid, since one may have been sent already.

    With `moving`, for the site's new URL, the token names this device, which keeps its key there.
    Signing out at one URL then also applies at the other.
    """
    token, player = random_code(24), get_or_create_player(request)
    with transaction.atomic():
        lock_players(player.id)
        devices.register(request, player)
        preferences.save_guessed_language(request)
        if moving:
            token += f".{Device.objects.get(key=get_identity(request).key).handle.hex}"
        Transfer.objects.create(
            digest=_digest(token),
            player=player,
            destination=destination if len(destination) <= 200 else "/",
            expires_at=timezone.now() + timedelta(minutes=MINUTES),
        )
    return token


def find(token: str) -> Transfer:
    waiting = Transfer.objects.filter(digest=_digest(token), expires_at__gt=timezone.now())
    if transfer := waiting.select_related("player").first():
        return transfer
    raise _gone()


def moving_device(transfer: Transfer, token: str) -> Device | None:
    handle = token.partition(".")[2]
    theirs = Device.objects.filter(player=transfer.player_id, ended=False)
    return theirs.filter(handle=handle).first() if handle else None


@transaction.atomic
def redeem(request: HttpRequest, token: str, apart: bool) -> Transfer:
    """Uses up the token. This browser's player is merged in, unless they are to stay `apart`."""
    transfer, here = find(token), get_player(request)
    if here == transfer.player:
        return transfer
    lock_players(transfer.player_id, *([here.id] if here else []))
    if not Transfer.objects.filter(digest=transfer.digest).delete()[0]:
        raise _gone()
    if here and not apart and player_data.has_history(here):
        devices.register(request, here)
        player_data.merge(here.id, transfer.player_id)
    else:
        devices.sign_in(request, transfer.player, moving_device(transfer, token))
    return transfer


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def _gone() -> Refusal:
    return Refusal(
        _("This link has expired or has been used. Make a new one on the other device."), status=404
    )
