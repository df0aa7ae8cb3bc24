"""Continuing on another device: a short-lived, single-use token that carries an identity."""

import secrets
from collections.abc import Mapping
from datetime import timedelta
from hashlib import sha256
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from game.web.refusals import Refusal

from .models import Player, Transfer
from .personal import merge

MINUTES = 10
# The cookies that go along: preferences, language, and the lessons finished.
CARRIED = ("prefs", settings.LANGUAGE_COOKIE_NAME, "lessons")


def offer(player: Player, cookies: Mapping[str, str], destination: str) -> str:
    """A new token, which ends any earlier one of this player."""
    token = secrets.token_urlsafe(18)
    Transfer.objects.filter(player=player).delete()
    Transfer.objects.create(
        digest=_digest(token),
        player=player,
        cookies={k: v[:200] for k, v in cookies.items() if k in CARRIED and v.isprintable()},
        destination=destination if len(destination) <= 200 else "/",
        expires_at=timezone.now() + timedelta(minutes=MINUTES),
    )
    return token


def find(token: str) -> Transfer:
    waiting = Transfer.objects.filter(digest=_digest(token), expires_at__gt=timezone.now())
    if transfer := waiting.select_related("player").first():
        return transfer
    raise _gone()


@transaction.atomic
def redeem(token: str, newcomer: UUID) -> Transfer:
    """Uses the token up. What the receiving browser had already played comes along."""
    transfer = find(token)
    if not Transfer.objects.filter(digest=transfer.digest).delete()[0]:
        raise _gone()
    if newcomer != transfer.player_id and (old := Player.objects.filter(pk=newcomer).first()):
        merge(old, transfer.player)
    return transfer


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def _gone() -> Refusal:
    return Refusal(
        _("This link has expired or has been used. Make a new one on the other device."), status=404
    )
