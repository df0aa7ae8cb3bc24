from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from game.web.exceptions import Refusal

from .models import Player


def lock_players(*player_ids: UUID) -> None:
    """Keeps these players from being merged or deleted until the transaction ends.

    Call it before any other lock, and before adding a row that points at a player.
    """
    assert not transaction.get_autocommit()
    players = Player.objects.filter(id__in=player_ids, leaving=False).order_by("id")
    if len(players.select_for_update(no_key=True).values_list("id")) < len(set(player_ids)):
        raise Refusal(_("This player has just been deleted, or joined to another. Reload."), 409)
