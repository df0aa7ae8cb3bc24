"""Blocks, and who may be shown to strangers."""

from collections.abc import Collection
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from game.web.exceptions import Refusal

from .locking import lock_players
from .models import Block, Player
from .profanity import is_obscene

MOST_BLOCKS = 200


def require_public_site() -> None:
    if settings.FAMILY_ONLY:
        raise Refusal(_("This site is only for family and friends, and has nothing public."), 404)


def admit(player: Player | None, name: str) -> None:
    """Raises Refusal unless this player may be shown to strangers under this name."""
    require_public_site()
    if player and player.barred:
        message = _(
            "Whoever runs this site has stopped you from playing with strangers. You can still "
            "play at private tables."
        )
        raise Refusal(message, 403)
    if is_obscene(name):
        message = _("“%(name)s” cannot be shown to strangers. Use another name.")
        raise Refusal(message % {"name": name}, field="name")


def blocks_among(players: Collection[UUID]) -> set[frozenset[UUID]]:
    pairs = Block.objects.filter(player__in=players, other__in=players)
    return set(map(frozenset, pairs.values_list("player", "other")))


def kept_from(player: UUID) -> set[UUID]:
    pairs = Block.objects.filter(Q(player=player) | Q(other=player)).values_list("player", "other")
    return {each for pair in pairs for each in pair} - {player}


@transaction.atomic
def block(player: UUID, other: UUID, name: str) -> None:
    lock_players(player, other)
    if Block.objects.filter(player=player).exclude(other=other).count() >= MOST_BLOCKS:
        message = _("You can block up to %(limit)s players. Unblock someone first.")
        raise Refusal(message % {"limit": MOST_BLOCKS}, 409)
    Block.objects.get_or_create(player_id=player, other_id=other, defaults={"name": name})
