"""Tournaments and scorekeepers that were set up and then left. Whatever has a result is kept."""

from datetime import timedelta
from itertools import islice

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from ..live_games import tally_on
from ..models import SHEET_LIFE, TOURNAMENT_LIFE, Change, Happening, OnlineGame, Sheet, Tournament

# Every other line of the log tells of a game, even of a result that was later taken back.
_SETTING_UP = [
    Happening.DRAWN,
    Happening.DRAWN_IN_ORDER,
    Happening.UNDRAWN,
    Happening.REPLACED,
    Happening.RENAMED,
    Happening.ORGANISER_JOINED,
]


def delete_tournaments(most: int) -> int:
    keys = list(_unplayed().values_list("pk", flat=True)[:most])
    for key in keys:
        with transaction.atomic():
            # Locked, then looked at again: its first game may have just begun.
            list(Tournament.objects.filter(pk=key).select_for_update())
            _unplayed().filter(pk=key).delete()
    return len(keys)


def delete_sheets(most: int) -> int:
    """Those of a tournament go only with it."""
    left = Sheet.objects.filter(_untouched_for(SHEET_LIFE), tournament=None, is_open=True)
    unwon = (sheet.pk for sheet in left.all() if not tally_on(sheet).chicas)
    return left.filter(pk__in=list(islice(unwon, most))).delete()[0]


def _unplayed() -> QuerySet[Tournament]:
    its, untouched = Q(tournament=OuterRef("pk")), _untouched_for(TOURNAMENT_LIFE)
    return Tournament.objects.filter(
        untouched,
        ~Exists(Change.objects.filter(its).exclude(what__in=_SETTING_UP)),
        ~Exists(OnlineGame.objects.filter(its)),
        ~Exists(Sheet.objects.filter(its).exclude(untouched, marks=[])),
    )


def _untouched_for(life: timedelta) -> Q:
    return Q(updated_at__lt=timezone.now() - life)
