from typing import Any
from uuid import UUID

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from game.players.player_data import MergeConflict, PlayerDataHandler

from .models import Account


class AccountData(PlayerDataHandler):
    pointers = [(Account, "player")]
    name_lookups = ["account__username"]

    def merge_conflicts(self, old: UUID, new: UUID) -> list[MergeConflict]:
        account = Account.objects.for_player(old)
        if account is None:
            return []
        # Otherwise a stranger's transfer link, opened once, would let them into the account.
        message = _(
            "This browser is signed in as %(name)s. To join the two, sign in as %(name)s on the "
            "other device instead."
        )
        return [MergeConflict(message % {"name": account.username}, forbids=True)]

    def hide_names(self, player_id: UUID) -> None:
        Account.objects.filter(player=player_id).update(hidden=True)

    def merge(self, old: UUID, new: UUID) -> None:
        """`old` has no account: see `merge_conflicts`."""

    def export(self, player_id: UUID, document: dict[str, Any]) -> None:
        """The password and the recovery code are secrets, and are left out."""
        account = Account.objects.for_player(player_id)
        document["account"] = account and {
            "username": account.username,
            "email": account.user.email,
        }

    def erase(self, player_id: UUID) -> bool:
        User.objects.filter(account__player=player_id).delete()
        return True
