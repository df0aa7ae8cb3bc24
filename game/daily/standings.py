"""The world's results for one day, in two indexed queries however many have played."""

from dataclasses import dataclass
from datetime import date
from uuid import UUID

from django.db.models import Q, QuerySet

from game.players.profanity import is_obscene

from .models import Attempt, Tally

SHOWN = 10


@dataclass(frozen=True, slots=True)
class Line:
    """One row of a day's table. Without a margin the player has not finished, and has no rank."""

    rank: int | None
    name: str
    margin: int | None
    is_me: bool
    has_begun: bool = True
    #: The table's code, where the viewer may open its replay.
    code: str = ""


@dataclass(frozen=True, slots=True)
class Field:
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


def field_of(day: date) -> Field:
    return Field(dict(Tally.objects.filter(day=day).values_list("margin", "players")))


def listed_attempts(day: date) -> QuerySet[Attempt]:
    # Attempts that came from another device still carry that device's choice.
    willing = Q(player__daily_profile=None) | Q(player__daily_profile__listed=True)
    shown = Attempt.objects.filter(willing, day=day, listed=True, player__barred=False)
    return shown.order_by("-margin", "finished_at")


def world_list(day: date, field: Field, player_id: UUID, mine: Attempt | None) -> list[Line]:
    """The best ten, and then the viewer, who always sees their own line."""
    best = listed_attempts(day).values_list("margin", "player", "player__daily_profile__name")
    lines = [
        Line(
            field.rank(margin),
            name if name and not is_obscene(name) else "",
            margin,
            player == player_id,
        )
        for margin, player, name in best[:SHOWN]
        if margin is not None
    ]
    if mine and mine.margin is not None and not any(line.is_me for line in lines):
        lines.append(Line(field.rank(mine.margin), "", mine.margin, is_me=True))
    return sorted(lines, key=lambda line: line.rank or 0)
