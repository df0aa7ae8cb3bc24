"""How a player's rows are merged, exported and erased. Each app answers for its own.

An app with a model that points at a player has a `personal.py` with a `Holdings`, which it
registers in `ready()`. A test fails for a model that none of them lists.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import ngettext

from game.web.exceptions import Refusal

from . import channel_groups, preferences
from .locking import lock_players
from .models import Block, Device, Player, Transfer
from .portraits import NO_PORTRAIT


@dataclass(frozen=True, slots=True)
class MergeConflict:
    """What a merge cannot simply add up, as a sentence to read before confirming."""

    text: str
    forbids: bool = False


class PlayerDataHandler(ABC):
    #: Each model that points at a player, and the field by which it does.
    pointers: Sequence[tuple[Any, str]]
    #: From a Player to each name that they gave in this app, for the operator's search.
    name_lookups: Sequence[str] = ()

    def summary(self, player: UUID) -> list[str]:
        """What they have, such as "3 matches", so that someone can tell whether it is theirs."""
        return []

    def merge_conflicts(self, old: UUID, new: UUID) -> list[MergeConflict]:
        return []

    def hide_names(self, player: UUID) -> None:
        """For an operator."""
        return

    @abstractmethod
    def merge(self, old: UUID, new: UUID) -> None:
        """Leaves nothing with `old`, who is about to be deleted. Both players are held."""

    @abstractmethod
    def export(self, player: UUID, document: dict[str, Any]) -> None:
        """Adds plain JSON values to what the apps below have written."""

    @abstractmethod
    def erase(self, player: UUID) -> bool:
        """One short step, in transactions of its own. True if nothing is left.

        The apps below wait for that. Two workers may take a step at once.
        """


class _Keys(PlayerDataHandler):
    pointers = [(Transfer, "player"), (Device, "player")]

    def merge(self, old: UUID, new: UUID) -> None:
        # A link made for the old identity must not become a key to the new one.
        Transfer.objects.filter(player=old).delete()
        Device.objects.get_or_create(key=old, defaults={"player_id": old})
        channel_groups.disconnect(
            old, Device.objects.filter(player=old).values_list("key", flat=True)
        )
        Device.objects.filter(player=old).update(player=new)

    def export(self, player: UUID, document: dict[str, Any]) -> None:
        """Keys and transfer links are secrets, and are left out."""
        document["devices"] = [
            {"browser": each.agent, "seen": each.seen_on and each.seen_on.isoformat()}
            for each in Device.objects.filter(player=player, ended=False)
        ]

    def erase(self, player: UUID) -> bool:
        Transfer.objects.filter(player=player).delete()
        Device.objects.filter(player=player).delete()
        return True


class _Blocks(PlayerDataHandler):
    pointers = [(Block, "player"), (Block, "other")]

    def hide_names(self, player: UUID) -> None:
        Block.objects.filter(other=player).update(name="")

    def merge(self, old: UUID, new: UUID) -> None:
        for block in Block.objects.filter(Q(player=old) | Q(other=old)):
            player, other = (
                new if end == old else end for end in (block.player_id, block.other_id)
            )
            block.delete()
            if player != other:
                Block.objects.get_or_create(
                    player_id=player, other_id=other, defaults={"name": block.name}
                )

    def export(self, player: UUID, document: dict[str, Any]) -> None:
        document["blocked"] = list(
            Block.objects.filter(player=player).values_list("name", flat=True)
        )

    def erase(self, player: UUID) -> bool:
        Block.objects.filter(Q(player=player) | Q(other=player)).delete()
        return True


HANDLERS: list[PlayerDataHandler] = [_Keys(), _Blocks()]


def summary(player: UUID) -> list[str]:
    lines = [line for handler in HANDLERS for line in handler.summary(player)]
    stored = Player.objects.filter(id=player).values_list("preferences", flat=True).first() or {}
    if count := len(set(stored.get(preferences.LESSONS, "").split(".")) - {"", "declined"}):
        lines.append(ngettext("%(count)s lesson", "%(count)s lessons", count) % {"count": count})
    return lines


def has_history(player: Player) -> bool:
    """Whether they have more than settings, so that it is worth asking about a merge."""
    rows = (
        model.objects.filter(**{field: player.id})
        for handler in HANDLERS
        for model, field in handler.pointers
        if model not in (Device, Transfer)
    )
    return bool(summary(player.id)) or any(each.exists() for each in rows)


def merge_conflicts(old: UUID, new: UUID) -> list[MergeConflict]:
    return [conflict for handler in HANDLERS for conflict in handler.merge_conflicts(old, new)]


@transaction.atomic
def merge(old_id: UUID, new_id: UUID) -> None:
    """Every browser of `old` becomes `new`, who keeps their own settings where both have some."""
    lock_players(old_id, new_id)
    for conflict in merge_conflicts(old_id, new_id):
        if conflict.forbids:
            raise Refusal(conflict.text, 409)
    for handler in HANDLERS:
        handler.merge(old_id, new_id)
    old, new = Player.objects.get(id=old_id), Player.objects.get(id=new_id)
    new.name, new.own_name = new.name or old.name, new.own_name or old.own_name
    new.portrait = new.portrait or old.portrait
    new.preferences = preferences.merge(new.preferences, old.preferences)
    new.barred = new.barred or old.barred
    new.created_at = min(new.created_at, old.created_at)
    new.save()
    old.delete()


def export(player_id: UUID) -> dict[str, Any]:
    player = Player.objects.filter(id=player_id).first()
    document = {
        "name": player.name if player else "",
        "own_name": player.own_name if player else "",
        "portrait": player.portrait if player else NO_PORTRAIT,
        "since": player.created_at.isoformat(timespec="seconds") if player else None,
    }
    for handler in HANDLERS:
        handler.export(player_id, document)
    return document


def hide_names(player: UUID) -> None:
    Player.objects.filter(id=player).update(name="", own_name="")
    for handler in HANDLERS:
        handler.hide_names(player)


def without_data(players: QuerySet[Player]) -> QuerySet[Player]:
    for handler in HANDLERS:
        for model, field in handler.pointers:
            players = players.exclude(Exists(model.objects.filter(**{field: OuterRef("pk")})))
    return players
