"""The world's results for one day, in two indexed queries however many have played."""

from dataclasses import dataclass
from datetime import date
from uuid import UUID

from game.players.profanity import is_obscene

from .models import Attempt, MarginCount

SHOWN = 10


@dataclass(frozen=True, slots=True)
class StandingsRow:
    """One row of a day's standings. A player who has not finished has no margin or rank."""

    rank: int | None
    name: str
    margin: int | None
    is_me: bool
    has_begun: bool = True
    #: The table's code, where the viewer may open its replay.
    code: str = ""


@dataclass(frozen=True, slots=True)
class MarginDistribution:
    """How many players ended on each margin. Equal margins share a rank."""

    counts: dict[int, int]

    @property
    def players(self) -> int:
        return sum(self.counts.values())

    @property
    def winners(self) -> int:
        return sum(players for margin, players in self.counts.items() if margin > 0)

    def rank(self, margin: int) -> int:
        return 1 + sum(players for other, players in self.counts.items() if other > margin)

    def percentile(self, margin: int) -> int | None:
        """Of the other players, the share who did worse than one who ended on this margin."""
        beaten = sum(players for other, players in self.counts.items() if other < margin)
        return 100 * beaten // (self.players - 1) if self.players > 1 else None


def get_distribution(day: date) -> MarginDistribution:
    return MarginDistribution(
        dict(MarginCount.objects.filter(day=day).values_list("margin", "players"))
    )


def world_list(
    day: date, distribution: MarginDistribution, player_id: UUID, mine: Attempt | None
) -> list[StandingsRow]:
    """The best ten, and then the viewer, who always sees their own line."""
    best = Attempt.objects.on_world_list(day).values_list(
        "margin", "player", "player__daily_profile__name"
    )
    lines = [
        StandingsRow(
            distribution.rank(margin),
            name if name and not is_obscene(name) else "",
            margin,
            player == player_id,
        )
        for margin, player, name in best[:SHOWN]
        if margin is not None
    ]
    if mine and mine.margin is not None and not any(line.is_me for line in lines):
        lines.append(StandingsRow(distribution.rank(mine.margin), "", mine.margin, is_me=True))
    return sorted(lines, key=lambda line: line.rank or 0)
