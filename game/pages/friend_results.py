"""A player's wins and losses with each person whom they have met at a private table."""

from dataclasses import dataclass, field
from itertools import product
from uuid import UUID

from django.core.cache import cache
from django.db.models import Count, Max

from game.rules import side_of
from game.tables.kinds import get_kind_keys
from game.tables.models import Match, Seat
from game.tables.participants import get_player_tag

from .profile_matches import ListPage, paginate
from .profile_results import WinsAndLosses

FRIENDS_PER_PAGE = 8
CACHE_SECONDS = 3600


@dataclass(slots=True)
class Friend:
    player_id: UUID
    #: The latest table that they shared, and the friend's seat there.
    match_id: int
    code: str
    seat: int
    name: str = ""
    against: WinsAndLosses = field(default_factory=WinsAndLosses)
    together: WinsAndLosses = field(default_factory=WinsAndLosses)

    @property
    def tag(self) -> str:
        return get_player_tag(self.player_id)


def with_friends(player_id: UUID, number: int) -> ListPage[Friend]:
    """The most frequent first, each under the name that they last gave.

    The counts are cached until the player finishes another match. Names are never cached.
    """
    finished = Seat.objects.filter(finished_at__isnull=False).played_by(player_id)
    key, version = f"friends:{player_id}", finished.aggregate(Count("pk"), Max("pk"))
    cached_version, friends = cache.get(key, (None, []))
    page = paginate(friends, number, FRIENDS_PER_PAGE)
    if cached_version != version or not _add_names(page.rows):
        friends = _count(player_id)
        cache.set(key, (version, friends), CACHE_SECONDS)
        page = paginate(friends, number, FRIENDS_PER_PAGE)
        _add_names(page.rows)
    return page


def _count(player_id: UUID) -> list[Friend]:
    played = Seat.objects.played_by(player_id).values("match")
    private = Match.objects.filter(pk__in=played, winner__isnull=False, public=False)
    matches = private.filter(kind__in=get_kind_keys(lambda kind: kind.live))
    rows = list(matches.order_by("-pk").values_list("pk", "code", "winner"))
    participants, friends = matches.participants(), dict[UUID, Friend]()
    for match_id, code, winner in rows:
        people = participants.get(match_id, [])
        for me, other in product((each for each in people if each.player_id == player_id), people):
            if other.player_id and other.seat != me.seat:
                if other.player_id not in friends:
                    friends[other.player_id] = Friend(other.player_id, match_id, code, other.seat)
                friend = friends[other.player_id]
                is_partner = side_of(other.seat) == side_of(me.seat)
                results = friend.together if is_partner else friend.against
                results.add(winner == side_of(me.seat) and not me.left, 1)
    return sorted(friends.values(), key=lambda f: -f.against.played - f.together.played)


def _add_names(friends: list[Friend]) -> bool:
    """Returns False if one of them has been deleted or merged since they were counted."""
    matches = Match.objects.filter(pk__in=[friend.match_id for friend in friends])
    people = (each for people in matches.participants().values() for each in people)
    names = {(each.match_id, each.player_id): each.name for each in people}
    for friend in friends:
        friend.name = names.get((friend.match_id, friend.player_id), "")
    return all((friend.match_id, friend.player_id) in names for friend in friends)
