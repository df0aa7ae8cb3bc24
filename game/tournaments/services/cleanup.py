"""Deletes old tournaments in which nothing was ever played."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from ..models import UNPLAYED_LIFETIME, EventType, Tournament, TournamentEvent

# Any other event means that a game was played, even if its result was later taken back.
_SETUP_EVENTS = [
    EventType.DRAWN,
    EventType.DRAWN_IN_ORDER,
    EventType.UNDRAWN,
    EventType.REPLACED,
    EventType.RENAMED,
    EventType.ORGANISER_JOINED,
    EventType.ORGANISER_REMOVED,
    EventType.RESEEDED,
    EventType.LATECOMER,
    EventType.ROUND_LENGTH,
]


def delete_unplayed(limit: int) -> int:
    ids = list(_unplayed().values_list("pk", flat=True)[:limit])
    for pk in ids:
        with transaction.atomic():
            # Checked again under the lock, because its first game may have just begun.
            list(Tournament.objects.filter(pk=pk).select_for_update())
            _unplayed().filter(pk=pk).delete()
    return len(ids)


def _unplayed() -> QuerySet[Tournament]:
    cutoff = timezone.now() - UNPLAYED_LIFETIME
    events = TournamentEvent.objects.filter(tournament=OuterRef("pk"))
    return Tournament.objects.filter(
        ~Exists(events.exclude(what__in=_SETUP_EVENTS)), updated_at__lt=cutoff, online_games=None
    ).exclude(Q(scoresheets__marks__0__isnull=False) | Q(scoresheets__updated_at__gte=cutoff))
