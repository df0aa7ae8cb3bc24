"""Notices about a seek. A new notice replaces the player's last one on the same topic."""

from datetime import timedelta
from uuid import UUID

from game.notifications.models import Notice, NoticeType
from game.notifications.services import delete_notices, notify
from game.tables.kinds import KINDS
from game.tables.models import Match
from game.tables.table import Table
from game.web.links import url

SEEK_TOPIC, PARTNER_TOPIC = "seek", "seek-partner"


def notify_seeking(player_id: UUID) -> None:
    """Each page that shows this notice also keeps the seek alive."""
    notify([player_id], SEEK_TOPIC, NoticeType.SEEKING, url("seek"), lifetime=timedelta(hours=2))


def notify_seeker(player_id: UUID, type: NoticeType) -> None:
    notify([player_id], SEEK_TOPIC, type, url("seek"))


def withdraw_seek_notices(player_id: UUID) -> None:
    delete_notices(Notice.objects.filter(to=player_id, topic__in=(SEEK_TOPIC, PARTNER_TOPIC)))


def withdraw_start_notices(match: Match, table: Table) -> None:
    """Called when any match ends."""
    if KINDS[match.kind].strangers:
        delete_notices(Notice.objects.filter(topic=SEEK_TOPIC, path=match.get_absolute_url()))
