"""A player's places in tournaments, those that they organise, and their scorekeepers."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.players.player_data import MergeConflict, PlayerDataHandler

from .models import Organiser, Place, Sheet, Tournament


def tournaments_of(*players: UUID) -> QuerySet[Tournament]:
    organised = Organiser.objects.filter(player__in=players).values("tournament")
    entered = Place.objects.filter(player__in=players).values("entrant__tournament")
    return Tournament.objects.filter(Q(pk__in=organised) | Q(pk__in=entered))


class Entries(PlayerDataHandler):
    pointers = [(Organiser, "player"), (Place, "player"), (Sheet, "keeper")]
    name_lookups = ["places__name"]

    def summary(self, player: UUID) -> list[str]:
        count = tournaments_of(player).count()
        text = ngettext("%(count)s tournament", "%(count)s tournaments", count)
        return [text % {"count": count}] if count else []

    def merge_conflicts(self, old: UUID, new: UUID) -> list[MergeConflict]:
        text = _(
            "You both have a place in “%(title)s”. One player cannot have two, so the guest’s "
            "would be left free."
        )
        titles = _doubled(old, new).values_list("entrant__tournament__title", flat=True)
        return [MergeConflict(text % {"title": title}) for title in titles]

    def hide_names(self, player: UUID) -> None:
        with _changing(player):
            Place.objects.filter(player=player).update(name="")
            Sheet.objects.filter(keeper=player).update(names=[], version=F("version") + 1)

    def merge(self, old: UUID, new: UUID) -> None:
        with _changing(old):
            _doubled(old, new).update(player=None)
            Place.objects.filter(player=old).update(player=new)
            shared = Organiser.objects.filter(player=new).values("tournament")
            Organiser.objects.filter(player=old, tournament__in=shared).delete()
            Organiser.objects.filter(player=old).update(player=new)
            Sheet.objects.filter(keeper=old).update(keeper=new)

    def export(self, player: UUID, document: dict[str, Any]) -> None:
        """Private links are secrets."""
        places = Place.objects.filter(player=player).select_related("entrant")
        held = {place.entrant.tournament_id: place for place in places}
        organised = set(
            Organiser.objects.filter(player=player).values_list("tournament", flat=True)
        )
        document["tournaments"] = [
            {
                "code": each.code,
                "title": each.title,
                "organiser": each.pk in organised,
                "entrant": held[each.pk].entrant.number if each.pk in held else None,
                "name": held[each.pk].name if each.pk in held else "",
            }
            for each in tournaments_of(player).order_by("pk")
        ]
        sheets = Sheet.objects.filter(keeper=player).order_by("pk")
        document["scorekeepers"] = list(sheets.values("code", "names", "rules", "marks"))

    def erase(self, player: UUID) -> bool:
        """Their name goes, and every game stays. Only an undrawn list of nobody else's goes too."""
        with _changing(player) as theirs:
            Place.objects.filter(player=player).update(player=None, name="")
            Organiser.objects.filter(player=player).delete()
            Sheet.objects.filter(keeper=player).delete()
            unwanted = theirs.filter(draws=0, organisers=None)
            unwanted.exclude(entrants__places__player__isnull=False).delete()
        return True


def _doubled(old: UUID, new: UUID) -> QuerySet[Place]:
    entered = Place.objects.filter(player=new).values("entrant__tournament")
    return Place.objects.filter(player=old, entrant__tournament__in=entered)


@contextmanager
def _changing(player: UUID) -> Iterator[QuerySet[Tournament]]:
    """Holds all their tournaments, whose open pages will then be behind."""
    with transaction.atomic():
        held = tournaments_of(player).order_by("pk").select_for_update(no_key=True)
        theirs = Tournament.objects.filter(pk__in=list(held.values_list("pk", flat=True)))
        yield theirs
        theirs.update(version=F("version") + 1, updated_at=timezone.now())
