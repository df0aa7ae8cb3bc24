"""The hourly job that deletes expired and abandoned rows. It never deletes a finished match."""

import logging
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from game.jobs.runner import Job
from game.moderation.models import Report
from game.notifications.models import Notice, PushMessage
from game.pairing.models import Seek
from game.players.middleware import COOKIE_AGE
from game.players.models import Player, Transfer
from game.players.player_data import without_data
from game.scorekeeper.models import Scoresheet
from game.tables.kinds import KINDS
from game.tables.models import Match, Presence, Status
from game.tables.services import deletion
from game.tournaments.services.cleanup import delete_unplayed

logger = logging.getLogger(__name__)

# An invitation sent on Monday must still work on Sunday.
ROOM_LIFE = timedelta(days=7)
IDLE_PLAYER_LIFE = ABANDONED_LIFE = timedelta(days=30)
REPORT_LIFE = timedelta(days=365)
# Until then, a tap on a notification leads to its page.
PUSH_LIFE = timedelta(days=7)
BATCH = 200


class CleanupJob(Job):
    """Deleting twice does no harm, so workers need no lease for this."""

    def step(self) -> float:
        now = timezone.now()
        deleted = {
            "transfers": Transfer.objects.filter(expires_at__lt=now).delete()[0],
            "notices": Notice.objects.filter(expires_at__lt=now).delete()[0],
            "pushes": PushMessage.objects.filter(expires_at__lt=now - PUSH_LIFE).delete()[0],
            "seeks": Seek.objects.filter(alive_until__lt=now - IDLE_PLAYER_LIFE).delete()[0],
            "reports": Report.objects.filter(created_at__lt=now - REPORT_LIFE).delete()[0],
            "sessions": Session.objects.filter(expire_date__lt=now).delete()[0],
            "waiting rooms": _close_abandoned_rooms(),
            "abandoned matches": _discard_abandoned_matches(),
            "tournaments": delete_unplayed(BATCH),
            "scorekeepers": Scoresheet.objects.delete_unused(BATCH),
            "guests": _delete_idle_players(),
        }
        if any(deleted.values()):
            logger.info("Cleaned up: %s", ", ".join(f"{n} {what}" for what, n in deleted.items()))
        return 1 if BATCH in deleted.values() else 3600


def _close_abandoned_rooms() -> int:
    abandoned = Match.objects.filter(
        ~Exists(Presence.objects.filter(match=OuterRef("pk"))),
        status=Status.WAITING,
        updated_at__lt=timezone.now() - ROOM_LIFE,
    )
    rooms = list(abandoned.values_list("code", "version")[:BATCH])
    return sum(deletion.close_room(code, version) for code, version in rooms)


def _discard_abandoned_matches() -> int:
    not_worth_keeping = Q()
    for key, kind in KINDS.items():
        not_worth_keeping |= Q(kind=key, ply__lt=kind.kept_from_ply)
    abandoned = Match.objects.filter(
        not_worth_keeping, status=Status.PLAYING, updated_at__lt=timezone.now() - ABANDONED_LIFE
    )
    found = list(abandoned.values_list("code", "version")[:BATCH])
    return sum(deletion.discard(code, Status.PLAYING, version) for code, version in found)


def _delete_idle_players() -> int:
    keys = list(_idle_players().values_list("pk", flat=True)[:BATCH])
    if not keys:
        return 0
    with transaction.atomic():
        # Checked again under the lock, because one of them may have just joined a table.
        list(Player.objects.filter(pk__in=keys).order_by("pk").select_for_update())
        return _idle_players().filter(pk__in=keys).delete()[0]


def _idle_players() -> QuerySet[Player]:
    """Players with no row in any app. Settings and lessons last as long as a cookie can."""
    has_nothing = Q(preferences={}, created_at__lt=timezone.now() - IDLE_PLAYER_LIFE)
    is_gone = Q(seen_on__lt=timezone.localdate() - timedelta(seconds=COOKIE_AGE))
    return without_data(Player.objects.filter(has_nothing | is_gone))
