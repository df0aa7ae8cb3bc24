"""How a player's rows are merged, exported and erased. Each app answers for its own.

An app with a model that points at a player has a `personal.py` with a `Holdings`, which it
registers in `ready()`. A test fails for a model that none of them lists.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from .models import Player, Transfer
from .portraits import NO_PORTRAIT


class Holdings(ABC):
    #: Each model that points at a player, and the field by which it does.
    pointers: Sequence[tuple[Any, str]]

    @abstractmethod
    def merge(self, old: UUID, new: UUID) -> None:
        """Leaves nothing with `old`, who is about to be deleted."""

    @abstractmethod
    def export(self, player: UUID, document: dict[str, Any]) -> None:
        """Adds plain JSON values to what the apps below have written."""

    @abstractmethod
    def erase(self, player: UUID) -> None:
        """Runs before the apps below have erased theirs."""


class _Transfers(Holdings):
    pointers = [(Transfer, "player")]

    def merge(self, old: UUID, new: UUID) -> None:
        # A link made for the old identity must not become a key to the new one.
        self.erase(old)

    def export(self, player: UUID, document: dict[str, Any]) -> None:
        """A link is a secret, and only its hash is kept."""

    def erase(self, player: UUID) -> None:
        Transfer.objects.filter(player=player).delete()


HOLDINGS: list[Holdings] = [_Transfers()]


@transaction.atomic
def merge(old: Player, new: Player) -> None:
    for holdings in HOLDINGS:
        holdings.merge(old.id, new.id)
    new.name, new.portrait = new.name or old.name, new.portrait or old.portrait
    new.save(update_fields=["name", "portrait"])
    old.delete()


def export(guest: UUID) -> dict[str, Any]:
    player = Player.objects.filter(id=guest).first()
    document = {
        "name": player.name if player else "",
        "portrait": player.portrait if player else NO_PORTRAIT,
        "since": player.created_at.isoformat(timespec="seconds") if player else None,
    }
    for holdings in HOLDINGS:
        holdings.export(guest, document)
    return document


@transaction.atomic
def erase(guest: UUID) -> None:
    for holdings in reversed(HOLDINGS):
        holdings.erase(guest)
    Player.objects.filter(id=guest).delete()


def without_holdings(players: QuerySet[Player]) -> QuerySet[Player]:
    for holdings in HOLDINGS:
        for model, field in holdings.pointers:
            players = players.exclude(Exists(model.objects.filter(**{field: OuterRef("pk")})))
    return players
