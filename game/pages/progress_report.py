"""The figures of the progress page. Each query has a limit, so a long history costs no more."""

from dataclasses import dataclass
from datetime import date
from math import ceil
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone

from game.bots.mistakes import MistakeKind
from game.puzzles.models import PuzzleAttempt
from game.replays.mistake_counts import count_mistakes
from game.replays.mistake_texts import get_kind_name
from game.tables.kinds import get_kind_keys
from game.tables.models import Match, Seat, Status

MATCHES_SEARCHED = 200
MATCHES_CHARTED = 30
# Finding the reasons replays each match, so fewer are used for this.
MATCHES_EXPLAINED = 10
PUZZLES_CHARTED = 100
KINDS_LISTED = 3


class ChartPoint(NamedTuple):
    day: date
    value: int


@dataclass(frozen=True, slots=True)
class Chart:
    """The points are oldest first. The axis starts and ends at multiples of `step`."""

    points: list[ChartPoint]
    step: int

    @property
    def low(self) -> int:
        return max(self.step * (ceil(min(p.value for p in self.points) / self.step) - 1), 0)

    @property
    def high(self) -> int:
        highest = max(point.value for point in self.points)
        return max(self.step * ceil(highest / self.step), self.low + self.step)


class MistakeCount(NamedTuple):
    kind: MistakeKind
    name: str
    times: int


@dataclass(frozen=True, slots=True)
class ProgressReport:
    accuracy: Chart
    puzzle_rating: Chart
    # The commonest kinds with a reason, of `mistakes` mistakes in `matches_explained` matches.
    commonest: list[MistakeCount]
    mistakes: int
    matches_explained: int
    # The latest finished match, if it has no finished review.
    unreviewed: Match | None


def build_report(player_id: UUID) -> ProgressReport:
    seats = _get_latest_seats(player_id)
    rated = [(seat, figure) for seat in seats if (figure := _get_accuracy(seat)) is not None]
    explained = [seat for seat, _ in rated[:MATCHES_EXPLAINED]]
    counts = count_mistakes(explained)
    kinds = [each for each in counts.most_common() if each[0] != MistakeKind.NO_SIMPLE_REASON]
    points = [
        ChartPoint(timezone.localdate(seat.match.finished_at), round(figure))
        for seat, figure in rated[:MATCHES_CHARTED]
    ]
    return ProgressReport(
        accuracy=Chart(points[::-1], step=20),
        puzzle_rating=Chart(_get_puzzle_ratings(player_id), step=100),
        commonest=[MistakeCount(kind, get_kind_name(kind), n) for kind, n in kinds[:KINDS_LISTED]],
        mistakes=counts.total(),
        matches_explained=len(explained),
        unreviewed=seats[0].match if seats and _get_accuracies(seats[0]) is None else None,
    )


def _get_latest_seats(player_id: UUID) -> list[Seat]:
    """The player's seats in finished matches that count, the latest first."""
    latest = Seat.objects.filter(player=player_id).order_by("-pk")[:MATCHES_SEARCHED]
    seats = latest.select_related("match__review").defer(
        "match__snapshot", "match__talk", "match__notes", "match__review__decisions"
    )
    kinds = get_kind_keys(lambda kind: kind.in_history)
    finished = [s for s in seats if s.match.status == Status.FINISHED and s.match.ply]
    counted = [seat for seat in finished if seat.match.kind in kinds]
    return sorted(counted, key=lambda s: s.match.finished_at or s.match.updated_at, reverse=True)


def _get_accuracies(seat: Seat) -> list[float | None] | None:
    review = getattr(seat.match, "review", None)
    return review.accuracies if review else None


def _get_accuracy(seat: Seat) -> float | None:
    accuracies = _get_accuracies(seat)
    return accuracies[seat.number] if accuracies else None


def _get_puzzle_ratings(player_id: UUID) -> list[ChartPoint]:
    attempts = PuzzleAttempt.objects.finished_by(player_id)
    latest = attempts.reverse().values_list("finished_at", "rating_after")
    rows = list(latest[:PUZZLES_CHARTED])[::-1]
    return [ChartPoint(timezone.localdate(at), round(to)) for at, to in rows if to is not None]
