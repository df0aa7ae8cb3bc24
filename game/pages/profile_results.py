"""A player's results: in all, against each level and each friend, and over time."""

from dataclasses import dataclass, field
from itertools import product
from uuid import UUID

from django.db.models import Count, F, Q, Sum

from game.bots.levels import LEVELS
from game.rules import side_of
from game.tables.kinds import get_kind_keys
from game.tables.models import Match, Seat
from game.tables.participants import get_player_tag

from .profile_matches import ListPage, ProfileMatch, counted_seats, paginate

CHARTED = 30
FRIENDS_PER_PAGE = 8


@dataclass(slots=True)
class WinsAndLosses:
    won: int = 0
    lost: int = 0
    assisted: int = 0

    def add(self, won: bool, count: int, assisted: bool = False) -> None:
        self.won += count * won
        self.lost += count * (not won)
        self.assisted += count * assisted

    @property
    def played(self) -> int:
        return self.won + self.lost


@dataclass(slots=True)
class Friend:
    name: str
    #: The latest table that they shared, and the friend's seat there.
    code: str
    seat: int
    tag: str
    against: WinsAndLosses = field(default_factory=WinsAndLosses)
    together: WinsAndLosses = field(default_factory=WinsAndLosses)


def totals(player_id: UUID) -> dict[str, int]:
    # A seat that was taken over has one set of figures, which stays with its owner.
    owned = Q(player=player_id)
    return counted_seats(player_id).aggregate(
        played=Count("pk"),
        won=Count("pk", filter=Q(match__winner=F("number") % 2, left=False)),
        caidas=Sum("caidas", filter=owned, default=0),
        limpias=Sum("limpias", filter=owned, default=0),
        missed=Sum("missed", filter=owned, default=0),
        claimed=Sum("claimed", filter=owned, default=0),
    )


def against_levels(player_id: UUID) -> dict[int, WinsAndLosses]:
    """Matches against bots alone, by the level of the rival who plays next."""
    solitary = get_kind_keys(lambda kind: not kind.live)
    seats = counted_seats(player_id).filter(
        match__kind__in=solitary, match__seats__number=(F("number") + 1) % F("match__size")
    )
    groups = seats.values_list("match__seats__level", "number", "match__winner", "match__assisted")
    results = {level: WinsAndLosses() for level in LEVELS}
    for level, number, winner, assisted, count in groups.annotate(Count("pk")).order_by():
        if level:
            results[level].add(winner == side_of(number), count, assisted)
    return results


def with_friends(player_id: UUID, number: int) -> ListPage[Friend]:
    """From private tables, the most frequent first, each under the name that they last gave."""
    played = Seat.objects.played_by(player_id).values("match")
    private = Match.objects.filter(pk__in=played, winner__isnull=False, public=False)
    matches = private.filter(kind__in=get_kind_keys(lambda kind: kind.live))
    rows = list(matches.order_by("-pk").values_list("pk", "code", "winner"))
    participants, friends = matches.participants(), dict[UUID, Friend]()
    for match_id, code, winner in rows:
        people = participants.get(match_id, [])
        for me, other in product((each for each in people if each.player_id == player_id), people):
            if other.player_id and other.seat != me.seat:
                new = Friend(other.name, code, other.seat, get_player_tag(other.player_id))
                friend = friends.setdefault(other.player_id, new)
                is_partner = side_of(other.seat) == side_of(me.seat)
                results = friend.together if is_partner else friend.against
                results.add(winner == side_of(me.seat) and not me.left, 1)
    ranked = sorted(friends.values(), key=lambda f: -f.against.played - f.together.played)
    return paginate(ranked, number, FRIENDS_PER_PAGE)


def history(player_id: UUID) -> list[ProfileMatch]:
    """The latest matches, the oldest first."""
    latest = counted_seats(player_id).order_by("-match__finished_at", "-pk")[:CHARTED]
    return [ProfileMatch(seat, player_id) for seat in latest][::-1]
