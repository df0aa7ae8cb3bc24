"""Tells a tournament's people what they should look at, on whatever page they are."""

from collections.abc import Collection, Iterable
from uuid import UUID

from django.utils.translation import gettext_noop

from game.notifications import services
from game.players.models import Notice
from game.tables.models import Match, Status
from game.tables.services import deletion
from game.tables.services.creation import topic_of

from ..overview import Overview

DRAWN = gettext_noop("%(title)s: the draw has been made.")
NEXT_GAME = gettext_noop("%(title)s: your next game is ready.")
TO_CONFIRM = gettext_noop("%(title)s: your rivals have sent a score for you to confirm.")
TO_DECIDE = gettext_noop("%(title)s: a game awaits your decision.")
STOPPED = gettext_noop("%(title)s: the game that you are playing no longer counts.")
_CLOSED = gettext_noop("This table has closed.")
_SEE = gettext_noop("See")


def tell(overview: Overview, players: Iterable[UUID], text: str) -> None:
    """It replaces whatever they were last told of this tournament."""
    tournament = overview.tournament
    path, values = tournament.get_absolute_url(), {"title": tournament.title}
    services.notify(players, _topic(overview), text, _SEE, path, values=values)


def untell(overview: Overview, players: Collection[UUID] | None = None) -> None:
    services.withdraw(_topic(overview), players)


def nothing_to_decide(overview: Overview) -> None:
    """An organiser who also plays keeps what they were told as a player."""
    services.delete(
        Notice.objects.filter(topic=_topic(overview), text=TO_DECIDE, to__in=overview.organisers)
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
                services.withdraw(topic_of(room))
                services.notify(waiting, topic_of(room), _CLOSED, _SEE, path)
