"""Tells a tournament's people what they should look at, on whatever page they are."""

from collections.abc import Collection, Iterable
from uuid import UUID

from game.notifications.models import Notice, NoticeType
from game.notifications.services import delete_notices, notify, withdraw_notices
from game.tables.models import Match, Status
from game.tables.services import deletion

from ..overview import Overview


def tell(overview: Overview, players: Iterable[UUID], type: NoticeType) -> None:
    """It replaces whatever they were last told of this tournament."""
    tournament = overview.tournament
    path, values = tournament.get_absolute_url(), {"title": tournament.title}
    notify(players, _topic(overview), type, path, values=values)


def untell(overview: Overview, players: Collection[UUID] | None = None) -> None:
    withdraw_notices(_topic(overview), players)


def nothing_to_decide(overview: Overview) -> None:
    """An organiser who also plays keeps what they were told as a player."""
    delete_notices(
        Notice.objects.filter(
            topic=_topic(overview), type=NoticeType.GAME_TO_DECIDE, to__in=overview.organisers
        )
    )


def _topic(overview: Overview) -> str:
    return f"tournament:{overview.code}"


def close_rooms(keys: Collection[int], path: str) -> None:
    """A match that has begun is left to its players, who may like to finish it."""
    while rooms := list(Match.objects.filter(pk__in=keys, status=Status.WAITING)):
        for room in rooms:
            seats = room.seats.filter(away_since=None).values_list("player", flat=True)
            waiting = [player for player in seats if player]
            if deletion.close_room(room.code, room.version):
                withdraw_notices(room.notice_topic)
                notify(waiting, room.notice_topic, NoticeType.TABLE_CLOSED, path)
