"""What a seeker is told on any page. Each notice of a topic replaces the one before."""

from collections.abc import Iterable
from datetime import timedelta
from uuid import UUID

from game.notifications.models import Notice, NoticeType
from game.notifications.services import delete_notices, notify, withdraw_notices
from game.tables.kinds import KINDS
from game.tables.models import Match
from game.tables.table import Table
from game.web.links import url

from .models import Seek

SEEK, PARTNER = "seek", "seek-partner"
STANDING_LIFE = timedelta(hours=2)


def still_looking(player_id: UUID) -> None:
    """Every other page of theirs says so, and keeps the seek alive."""
    notify(
        [player_id],
        SEEK,
        NoticeType.SEEKING,
        url("seek"),
        lifetime=STANDING_LIFE,
    )


def rivals_are_here(seeks: Iterable[Seek], within: timedelta) -> None:
    notify(
        (seek.pk for seek in seeks),
        SEEK,
        NoticeType.RIVALS_FOUND,
        url("seek"),
        values={"seconds": within.seconds},
        lifetime=within,
    )


def match_has_started(seeks: Iterable[Seek], match: Match) -> None:
    notify(
        (seek.pk for seek in seeks),
        SEEK,
        NoticeType.MATCH_STARTED,
        match.get_absolute_url(),
        lifetime=timedelta(seconds=match.clock),
    )


def match_has_ended(match: Match, table: Table) -> None:
    if KINDS[match.kind].strangers:
        delete_notices(Notice.objects.filter(topic=SEEK, path=match.get_absolute_url()))


def did_not_answer(player_id: UUID) -> None:
    notify([player_id], SEEK, NoticeType.SEEK_UNANSWERED, url("seek"))


def has_lapsed(player_id: UUID) -> None:
    """Only to someone whose pages still say that they are looking."""
    if Notice.objects.active_for(player_id).filter(type=NoticeType.SEEKING).exists():
        notify([player_id], SEEK, NoticeType.SEEK_EXPIRED, url("seek"))


def partner_has_come(friend: Seek) -> None:
    withdraw_notices(PARTNER, [friend.pk])
    if not friend.is_open:
        notify([friend.pk], SEEK, NoticeType.PARTNER_WAITING, url("seek"))


def partner_has_gone(players: Iterable[UUID]) -> None:
    notify(players, PARTNER, NoticeType.PARTNER_LEFT, url("seek"))


def has_lost_a_partner(player_id: UUID) -> bool:
    return Notice.objects.active_for(player_id).filter(topic=PARTNER).exists()


def withdraw(player_id: UUID) -> None:
    delete_notices(Notice.objects.filter(to=player_id, topic__in=(SEEK, PARTNER)))
