"""Notices for a tournament's players and organisers."""

from collections.abc import Collection, Iterable
from uuid import UUID

from game.notifications.models import Notice, NoticeType
from game.notifications.services import delete_notices, notify, withdraw_notices
from game.tables.models import Match, Status
from game.tables.services import deletion

from ..overview import Overview


def notify_players(
    overview: Overview, player_ids: Iterable[UUID], type: NoticeType, sender: UUID | None = None
) -> None:
    """Replaces each player's earlier notice about this tournament."""
    tournament = overview.tournament
    path, values = tournament.get_absolute_url(), {"title": tournament.title}
    notify(player_ids, _topic(overview), type, path, values=values, sender=sender)


def clear_notices(overview: Overview, player_ids: Collection[UUID] | None = None) -> None:
    withdraw_notices(_topic(overview), player_ids)


def clear_decision_notices(overview: Overview) -> None:
    """An organiser who also plays keeps any notice that they got as a player."""
    delete_notices(
        Notice.objects.filter(
            topic=_topic(overview), type=NoticeType.GAME_TO_DECIDE, to__in=overview.organisers
        )
    )


def _topic(overview: Overview) -> str:
    return f"tournament:{overview.code}"


def close_waiting_rooms(match_ids: Collection[int], path: str) -> None:
    """A match that has begun stays open, because its players may want to finish it."""
    while rooms := list(Match.objects.filter(pk__in=match_ids, status=Status.WAITING)):
        for room in rooms:
            seats = room.seats.filter(away_since=None).values_list("player", flat=True)
            waiting = [player for player in seats if player]
            if deletion.close_room(room.code, room.version):
                withdraw_notices(room.notice_topic)
                notify(waiting, room.notice_topic, NoticeType.TABLE_CLOSED, path)
