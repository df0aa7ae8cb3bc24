"""Continuing on another device: a short-lived, single-use token that carries an identity."""

import secrets
from datetime import timedelta
from hashlib import sha256
from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from .models import Player, Transfer
from .preferences import Preferences
from .refusals import Refusal

MINUTES = 10


def offer(player: Player, preferences: Preferences, destination: str) -> str:
    """A new token, which ends any earlier one of this player."""
    token = secrets.token_urlsafe(18)
    Transfer.objects.filter(player=player).delete()
    Transfer.objects.create(
        digest=_digest(token),
        player=player,
        preferences=str(preferences),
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
    if newcomer != transfer.player_id:
        # A link made for the old identity must not become a key to the new one.
        Transfer.objects.filter(player=newcomer).delete()
        _merge(newcomer, transfer.player)
    return transfer


def _merge(old: UUID, new: Player) -> None:
    """Where only one may have a row, such as a day's attempt, the new player's counts.

    The other stays with the old player, who has no name any more, unless its model says that it
    is `redundant_if_twice`.
    """
    for relation in Player._meta.related_objects:
        rows = relation.related_model._default_manager
        for key in list(rows.filter(**{relation.field.name: old}).values_list("pk", flat=True)):
            try:
                with transaction.atomic():
                    rows.filter(pk=key).update(**{relation.field.name: new})
            except IntegrityError:
                if getattr(relation.related_model, "redundant_if_twice", False):
                    rows.filter(pk=key).delete()
    Player.objects.filter(pk=old).update(name="")


def _digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def _gone() -> Refusal:
    return Refusal(
        _("This link has expired or has been used. Make a new one on the other device."), status=404
    )
