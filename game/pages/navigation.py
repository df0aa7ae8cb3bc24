"""The site's five main links: which one a page belongs to, and which have something waiting."""

from contextlib import suppress
from dataclasses import dataclass

from django.db import InterfaceError, OperationalError
from django.db.models import Exists, OuterRef
from django.http import HttpRequest
from django.utils.functional import Promise
from django.utils.translation import pgettext_lazy

from game.daily import clock
from game.daily.models import Attempt
from game.notifications.models import Notice, NoticeType
from game.players.identity import loaded_identity
from game.players.models import Player
from game.tables.models import Seat, Status

from .indexed_pages import split_language


@dataclass(frozen=True, slots=True)
class NavLink:
    url_name: str
    label: Promise | str
    icon: str
    #: The first part of each path that belongs to it.
    paths: tuple[str, ...]


LINKS = (
    NavLink("home", pgettext_lazy("navigation", "Play"), "cards", ("", "invite", "seek", "t")),
    NavLink("daily", pgettext_lazy("navigation", "Daily"), "calendar", ("daily",)),
    NavLink(
        "friends",
        pgettext_lazy("navigation", "Friends"),
        "people",
        ("friends", "circles", "c", "join", "tournaments", "scorekeeper"),
    ),
    NavLink(
        "learn", pgettext_lazy("navigation", "Learn"), "hint", ("learn", "rules", "bots", "puzzles")
    ),
    NavLink(
        "me",
        pgettext_lazy("navigation", "You"),
        "person",
        ("me", "account", "continue", "ratings", "players", "replay", "about", "install"),
    ),
)
_FROM_FRIENDS = (
    NoticeType.CHALLENGE,
    NoticeType.CIRCLE_INVITATION,
    NoticeType.CIRCLE_TABLE_OPENED,
    NoticeType.CIRCLE_REMINDER,
    NoticeType.GAME_READY,
    NoticeType.SCORE_TO_CONFIRM,
    NoticeType.GAME_TO_DECIDE,
)


def current_link(request: HttpRequest) -> NavLink | None:
    first = split_language(request.path)[1].split("/")[1]
    return next((link for link in LINKS if first in link.paths), None)


def links_with_news(request: HttpRequest) -> set[str]:
    """The `url_name` of each link behind which something waits for the player. One query."""
    identity = loaded_identity(request)
    if identity is None or identity.player is None:
        return set()
    today = clock.today()
    seats = Seat.objects.filter(player=OuterRef("pk"), finished_at=None, gave_up=False)
    counted = Attempt.objects.filter(player=OuterRef("pk"), counted=True)
    checks = {
        "home": Exists(seats.filter(match__status=Status.PLAYING, match__attempt=None)),
        # Only for someone who has begun today's deal, or has a streak to keep.
        "daily": Exists(counted.filter(day__gte=today - clock.ONE_DAY))
        & ~Exists(counted.filter(day=today, margin__isnull=False)),
        "friends": Exists(
            Notice.objects.active_for(identity.player_id).filter(type__in=_FROM_FRIENDS)
        ),
    }
    # An error page has these links too, and the database may be what has failed.
    with suppress(OperationalError, InterfaceError):
        for row in Player.objects.filter(pk=identity.player_id).values(**checks):
            return {name for name, is_waiting in row.items() if is_waiting}
    return set()
