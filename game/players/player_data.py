"""Merges, exports and erases a player's data, through a handler in each app.

An app with a model that points at a player has a `player_data.py` with a `PlayerDataHandler`, which
it adds to `HANDLERS` in `ready()`. A test fails for a model that no handler lists.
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
from .identity import FIRST_DECK
from .locking import lock_players
from .models import Block, Device, Player, Transfer
from .portraits import NO_PORTRAIT


@dataclass(frozen=True, slots=True)
class MergeConflict:
    """Something that a merge would have to give up, shown before the player confirms."""

    text: str
    forbids: bool = False


class PlayerDataHandler(ABC):
    #: Each model with a foreign key to Player, and that field's name.
    pointers: Sequence[tuple[Any, str]]
    #: ORM lookups from Player to the names given in this app, for the admin's search.
    name_lookups: Sequence[str] = ()

    #: Notices are written last in every other transaction, so a merge must lock them last too.
    merges_last = False

    def summary(self, player_id: UUID) -> list[str]:
        """Lines such as "3 matches", by which someone can tell whether this player is them."""
        return []

    def merge_conflicts(self, old: UUID, new: UUID) -> list[MergeConflict]:
        return []

    def hide_names(self, player_id: UUID) -> None:
        """Blanks the player's names in this app, for a moderator."""
        return

    @abstractmethod
    def merge(self, old: UUID, new: UUID) -> None:
        """Moves everything from `old`, who is then deleted. Both players are already locked."""

    @abstractmethod
    def export(self, player_id: UUID, document: dict[str, Any]) -> None:
        """Adds this app's data to `document`, as JSON values. A long list may be an iterator."""

    @abstractmethod
    def erase(self, player_id: UUID) -> bool:
        """Deletes some rows, in its own transactions. Returns whether none is left.

        Lower apps are called only after that. Two workers may run it at the same time.
        """


class DeviceData(PlayerDataHandler):
    pointers = [(Transfer, "player"), (Device, "player")]

    def merge(self, old: UUID, new: UUID) -> None:
        # A transfer link for the old player must not give access to the new one.
        Transfer.objects.filter(player=old).delete()
        Device.objects.get_or_create(key=old, defaults={"player_id": old})
        channel_groups.disconnect(
            old, Device.objects.filter(player=old).values_list("key", flat=True)
        )
        Device.objects.filter(player=old).update(player=new)

    def export(self, player_id: UUID, document: dict[str, Any]) -> None:
        """Keys and transfer links are secrets, and are left out."""
        document["devices"] = [
            {"browser": each.agent, "seen": each.seen_on and each.seen_on.isoformat()}
            for each in Device.objects.filter(player=player_id, ended=False)
        ]

    def erase(self, player_id: UUID) -> bool:
        Transfer.objects.filter(player=player_id).delete()
        Device.objects.filter(player=player_id).delete()
        return True


class BlockData(PlayerDataHandler):
    pointers = [(Block, "player"), (Block, "other")]

    def hide_names(self, player_id: UUID) -> None:
        Block.objects.filter(other=player_id).update(name="")

    def merge(self, old: UUID, new: UUID) -> None:
        for block in Block.objects.filter(Q(player=old) | Q(other=old)):
            player_id, other = (
                new if end == old else end for end in (block.player_id, block.other_id)
            )
            block.delete()
            if player_id != other:
                Block.objects.get_or_create(
                    player_id=player_id, other_id=other, defaults={"name": block.name}
                )

    def export(self, player_id: UUID, document: dict[str, Any]) -> None:
        document["blocked"] = list(
            Block.objects.filter(player=player_id).values_list("name", flat=True)
        )

    def erase(self, player_id: UUID) -> bool:
        Block.objects.filter(Q(player=player_id) | Q(other=player_id)).delete()
        return True


HANDLERS: list[PlayerDataHandler] = [DeviceData(), BlockData()]


def summary(player_id: UUID) -> list[str]:
    lines = [line for handler in HANDLERS for line in handler.summary(player_id)]
    stored = Player.objects.filter(id=player_id).values_list("preferences", flat=True).first() or {}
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
    """Every browser of `old` becomes `new`. Where both have a setting, that of `new` wins."""
    lock_players(old_id, new_id)
    for conflict in merge_conflicts(old_id, new_id):
        if conflict.forbids:
            raise Refusal(conflict.text, 409)
    for handler in sorted(HANDLERS, key=lambda each: each.merges_last):
        handler.merge(old_id, new_id)
    old, new = Player.objects.get(id=old_id), Player.objects.get(id=new_id)
    new.name, new.own_name = new.name or old.name, new.own_name or old.own_name
    new.portrait = new.portrait or old.portrait
    # Signing in from a new browser must not change the deck of someone who already plays.
    old.preferences.pop(FIRST_DECK, None)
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


def hide_names(player_id: UUID) -> None:
    Player.objects.filter(id=player_id).update(name="", own_name="")
    for handler in HANDLERS:
        handler.hide_names(player_id)


def without_data(players: QuerySet[Player]) -> QuerySet[Player]:
    for handler in HANDLERS:
        for model, field in handler.pointers:
            players = players.exclude(Exists(model.objects.filter(**{field: OuterRef("pk")})))
    return players
