"""A circle's daily and weekly tables, from one query for its members and one for their attempts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple
from uuid import UUID

from game.daily.models import Attempt, Circle, Member
from game.daily.results import RESIGNED
from game.daily.standings import Line
from game.players.names import distinct_name

from .services import memberships

WIN_POINTS, LOSS_POINTS = 3, 1


class Played(NamedTuple):
    margin: int | None
    code: str


Results = dict[tuple[UUID, date], Played]


@dataclass(frozen=True, slots=True)
class WeekLine:
    rank: int | None
    name: str
    is_me: bool
    #: Monday first; None for a day that was not finished.
    margins: tuple[int | None, ...]
    points: int
    total: int


def results_of(members: Iterable[Member], first: date, last: date) -> Results:
    players = {member.player_id for member in members}
    rows = Attempt.objects.filter(counted=True, player__in=players, day__gte=first, day__lte=last)
    values = rows.values_list("player", "day", "margin", "match__code")
    return {(player, day): Played(margin, code) for player, day, margin, code in values}


def names_of(members: Iterable[Member]) -> dict[UUID, str]:
    """Namesakes are numbered in the order in which they joined. A hidden name stays empty."""
    names: dict[UUID, str] = {}
    for member in members:
        names[member.player_id] = member.name and distinct_name(member.name, names.values())
    return names


def day_table(
    members: Sequence[Member], results: Results, day: date, player_id: UUID
) -> list[Line]:
    """Those who have finished, the best first; then those in play; then the rest."""
    played = {member.player_id: results.get((member.player_id, day)) for member in members}
    margins = [each.margin for each in played.values() if each and each.margin is not None]
    own = played.get(player_id)
    may_look = own is not None and own.margin is not None
    lines = []
    for player, name in names_of(members).items():
        result, is_me = played[player], player == player_id
        if result is None or result.margin is None:
            lines.append(Line(None, name, None, is_me, has_begun=result is not None))
        else:
            rank = 1 + sum(other > result.margin for other in margins)
            code = result.code if may_look else ""
            lines.append(Line(rank, name, result.margin, is_me, code=code))
    return sorted(lines, key=lambda line: (line.rank is None, line.rank, not line.has_begun))


def week_table(
    members: Sequence[Member], results: Results, week: Sequence[date], player_id: UUID
) -> list[WeekLine]:
    """By points, then by total margin. To play and lose always beats resigning or staying away."""
    margins = {
        member.player_id: tuple(
            result.margin if (result := results.get((member.player_id, day))) else None
            for day in week
        )
        for member in members
    }
    scores = {player: _score(days) for player, days in margins.items()}
    lines = []
    for player, name in names_of(members).items():
        points, total = scores[player]
        rank = 1 + sum(other > (points, total) for other in scores.values()) if points else None
        lines.append(WeekLine(rank, name, player == player_id, margins[player], points, total))
    return sorted(lines, key=lambda line: (-line.points, -line.total))


def _score(margins: Iterable[int | None]) -> tuple[int, int]:
    played_out = [margin for margin in margins if margin is not None and margin != RESIGNED]
    return sum(WIN_POINTS if margin > 0 else LOSS_POINTS for margin in played_out), sum(played_out)


def day_tables(player_id: UUID, day: date) -> list[tuple[Circle, list[Line]]]:
    """That day in each of the guest's circles."""
    theirs = memberships().filter(player=player_id).values("circle")
    everyone = list(memberships().filter(circle__in=theirs).select_related("circle"))
    by_circle: dict[Circle, list[Member]] = {}
    for member in everyone:
        by_circle.setdefault(member.circle, []).append(member)
    results = results_of(everyone, day, day)
    return [
        (each, day_table(members, results, day, player_id)) for each, members in by_circle.items()
    ]
