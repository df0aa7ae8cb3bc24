"""A circle's standings in the daily deal, by day and by week. Each takes two queries."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple
from uuid import UUID

from game.daily.models import Attempt
from game.daily.results import RESIGNED
from game.daily.standings import StandingsRow
from game.tables.models import Seat

from .models import Circle, Member, display_names

WIN_POINTS, LOSS_POINTS = 3, 1


class DayResult(NamedTuple):
    margin: int | None
    code: str


Results = dict[tuple[UUID, date], DayResult]


@dataclass(frozen=True, slots=True)
class WeekRow:
    rank: int | None
    name: str
    is_me: bool
    #: Monday first; None for a day that was not finished.
    margins: tuple[int | None, ...]
    points: int
    total: int


def load_results(members: Iterable[Member], first: date, last: date) -> Results:
    players = {member.player_id for member in members}
    rows = Attempt.objects.filter(counted=True, player__in=players, day__gte=first, day__lte=last)
    values = rows.values_list("player", "day", "margin", "match__code")
    return {(player, day): DayResult(margin, code) for player, day, margin, code in values}


def day_standings(
    members: Sequence[Member], results: Results, day: date, player_id: UUID
) -> list[StandingsRow]:
    """Those who have finished, the best first; then those in play; then the rest."""
    played = {member.player_id: results.get((member.player_id, day)) for member in members}
    margins = [each.margin for each in played.values() if each and each.margin is not None]
    own = played.get(player_id)
    may_look = own is not None and own.margin is not None
    lines = []
    for player, name in display_names(members).items():
        result, is_me = played[player], player == player_id
        if result is None or result.margin is None:
            lines.append(StandingsRow(None, name, None, is_me, has_begun=result is not None))
        else:
            rank = 1 + sum(other > result.margin for other in margins)
            code = result.code if may_look else ""
            lines.append(StandingsRow(rank, name, result.margin, is_me, code=code))
    return sorted(lines, key=lambda line: (line.rank is None, line.rank, not line.has_begun))


def week_standings(
    members: Sequence[Member], results: Results, week: Sequence[date], player_id: UUID
) -> list[WeekRow]:
    """By points, then by total margin. A loss scores more than resigning or not playing."""
    margins = {
        member.player_id: tuple(
            result.margin if (result := results.get((member.player_id, day))) else None
            for day in week
        )
        for member in members
    }
    scores = {player: _score(days) for player, days in margins.items()}
    lines = []
    for player, name in display_names(members).items():
        points, total = scores[player]
        rank = 1 + sum(other > (points, total) for other in scores.values()) if points else None
        lines.append(WeekRow(rank, name, player == player_id, margins[player], points, total))
    return sorted(lines, key=lambda line: (-line.points, -line.total))


def _score(margins: Iterable[int | None]) -> tuple[int, int]:
    played_out = [margin for margin in margins if margin is not None and margin != RESIGNED]
    return sum(WIN_POINTS if margin > 0 else LOSS_POINTS for margin in played_out), sum(played_out)


def day_standings_by_circle(player_id: UUID, day: date) -> list[tuple[Circle, list[StandingsRow]]]:
    everyone = list(Member.objects.sharing_a_circle_with(player_id).select_related("circle"))
    by_circle: dict[Circle, list[Member]] = {}
    for member in everyone:
        by_circle.setdefault(member.circle, []).append(member)
    results = load_results(everyone, day, day)
    return [
        (each, day_standings(members, results, day, player_id))
        for each, members in by_circle.items()
    ]


def day_page_context(player_id: UUID, day: date) -> dict[str, object]:
    return {"circles": day_standings_by_circle(player_id, day)}


def name_in_shared_circle(seat: Seat, viewer_id: UUID) -> str:
    """A daily attempt has no name of its own, but members see the one from their circle."""
    members = Member.objects.sharing_a_circle_with(viewer_id).filter(player=seat.player_id)
    return members.values_list("name", flat=True).first() or ""
