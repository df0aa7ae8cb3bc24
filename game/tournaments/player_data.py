"""Merges, exports and erases a player's places and organiser roles."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.players.player_data import MergeConflict, PlayerDataHandler

from .models import EntrantPlace, NoSuchTournament, Organiser, Tournament
from .services.tournaments import erase_player


class TournamentData(PlayerDataHandler):
    pointers = [(Organiser, "player"), (EntrantPlace, "player")]
    name_lookups = ["places__name"]

    def summary(self, player_id: UUID) -> list[str]:
        count = Tournament.objects.for_player(player_id).count()
        text = ngettext("%(count)s tournament", "%(count)s tournaments", count)
        return [text % {"count": count}] if count else []

    def merge_conflicts(self, old: UUID, new: UUID) -> list[MergeConflict]:
        text = _(
            "You both have a place in “%(title)s”. One player cannot have two, so the guest’s "
            "would be left free."
        )
        titles = _duplicate_places(old, new).values_list("entrant__tournament__title", flat=True)
        return [MergeConflict(text % {"title": title}) for title in titles]

    def hide_names(self, player_id: UUID) -> None:
        with _lock_tournaments(player_id):
            EntrantPlace.objects.filter(player=player_id).update(name="")

    def merge(self, old: UUID, new: UUID) -> None:
        with _lock_tournaments(old):
            _duplicate_places(old, new).update(player=None)
            EntrantPlace.objects.filter(player=old).update(player=new)
            shared = Organiser.objects.filter(player=new).values("tournament")
            Organiser.objects.filter(player=old, tournament__in=shared).delete()
            Organiser.objects.filter(player=old).update(player=new)

    def export(self, player_id: UUID, document: dict[str, Any]) -> None:
        """Private links are secrets, so they are left out."""
        places = EntrantPlace.objects.filter(player=player_id)
        rows = places.values_list("entrant__tournament", "entrant__number", "name")
        played = {pk: {"entrant": number, "name": name} for pk, number, name in rows}
        organised = set(
            Organiser.objects.filter(player=player_id).values_list("tournament", flat=True)
        )
        document["tournaments"] = [
            {"code": each.code, "title": each.title, "organiser": each.pk in organised}
            | played.get(each.pk, {"entrant": None, "name": ""})
            for each in Tournament.objects.for_player(player_id).order_by("pk")
        ]

    def erase(self, player_id: UUID) -> bool:
        """One tournament in each transaction, so that other writers do not wait long."""
        for code in list(Tournament.objects.for_player(player_id).values_list("code", flat=True)):
            with suppress(NoSuchTournament):
                erase_player(code, player_id)
        return True


def _duplicate_places(old: UUID, new: UUID) -> QuerySet[EntrantPlace]:
    entered = EntrantPlace.objects.filter(player=new).values("entrant__tournament")
    return EntrantPlace.objects.filter(player=old, entrant__tournament__in=entered)


@contextmanager
def _lock_tournaments(player_id: UUID) -> Iterator[None]:
    """Locks all of the player's tournaments, and raises their versions afterwards."""
    with transaction.atomic():
        locked = (
            Tournament.objects.for_player(player_id).order_by("pk").select_for_update(no_key=True)
        )
        tournaments = Tournament.objects.filter(pk__in=list(locked.values_list("pk", flat=True)))
        yield
        tournaments.update(version=F("version") + 1, updated_at=timezone.now())
