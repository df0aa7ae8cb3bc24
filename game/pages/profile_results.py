"""A player's results: in all, against each level, and over time."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import Count, F, Q, Sum

from game.bots.levels import LEVELS
from game.rules import side_of
from game.tables.kinds import get_kind_keys

from .profile_matches import ProfileMatch, counted_seats, latest_matches

CHARTED = 30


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


def totals(player_id: UUID) -> dict[str, int]:
    # A seat that was taken over has one set of figures, which stays with its owner.
    owned = Q(player=player_id)
    return (
        counted_seats()
        .played_by(player_id)
        .aggregate(
            played=Count("pk"),
            won=Count("pk", filter=Q(match__winner=F("number") % 2, left=False)),
            caidas=Sum("caidas", filter=owned, default=0),
            limpias=Sum("limpias", filter=owned, default=0),
            missed=Sum("missed", filter=owned, default=0),
            claimed=Sum("claimed", filter=owned, default=0),
        )
    )


def against_levels(player_id: UUID) -> dict[int, WinsAndLosses]:
    """Matches against bots alone, by the level of the rival who plays next."""
    solitary = get_kind_keys(lambda kind: not kind.live)
    seats = counted_seats().filter(
        player=player_id,
        match__kind__in=solitary,
        match__seats__number=(F("number") + 1) % F("match__size"),
    )
    groups = seats.values_list("match__seats__level", "number", "match__winner", "match__assisted")
    results = {level: WinsAndLosses() for level in LEVELS}
    for level, number, winner, assisted, count in groups.annotate(Count("pk")).order_by():
        if level:
            results[level].add(winner == side_of(number), count, assisted)
    return results


def history(player_id: UUID) -> list[ProfileMatch]:
    """The latest matches, the oldest first."""
    latest = latest_matches(counted_seats(), player_id, CHARTED)
    return [ProfileMatch(seat, player_id) for seat in latest][::-1]
