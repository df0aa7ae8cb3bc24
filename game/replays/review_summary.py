"""Summarizes a finished review for one seat: the graph, luck and play, and key moments."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from django.utils.translation import gettext as _

from game.bots.review import THRESHOLDS, Grade, LuckAndPlay, key_moments, luck_and_play
from game.rules import ChicaWon, side_of

from .graded_moves import GradedMove, grade_name
from .viewpoint import Viewpoint

MOMENTS = 3


@dataclass(frozen=True, slots=True)
class GraphPoint:
    """The seat's win chance at one of its decisions, or at the end of a chica."""

    step: int
    chance: float
    graded_move: GradedMove | None = None


@dataclass(frozen=True, slots=True)
class KeyMoment:
    """A costly decision or, with `swing`, a decision after which the win chance changed a lot."""

    graded_move: GradedMove
    swing: float | None = None


@dataclass(frozen=True, slots=True)
class ReviewSummary:
    # The graph: one line of points for each chica.
    lines: list[list[GraphPoint]]
    faults: list[tuple[Grade, str, int]]
    # None if no chica was finished.
    split: LuckAndPlay | None
    moments: list[KeyMoment]
    # The partner's moves that declined a caída and scored nothing.
    declined_caidas: list[GradedMove]
    # For a retry, the side's win chance at its first move.
    start: float | None

    @property
    def scale(self) -> float:
        """The value of a full-length bar in the chart of luck and play."""
        assert self.split is not None
        return max(abs(self.split.luck), abs(self.split.play), 0.5)

    @property
    def conclusion(self) -> str:
        """Says whether luck or play contributed more to the result."""
        assert self.split is not None
        luck, play = self.split.luck, self.split.play
        if not (result := round(luck + play, 2)):
            return _("Luck and play cancelled each other out.")
        if result * (play - luck) > 0:
            return _("The play counted for more than the cards.")
        return _("The cards counted for more than the play.")


def summarize_review(viewpoint: Viewpoint, graded_moves: dict[int, GradedMove]) -> ReviewSummary:
    """Ignores the moves that a retry copied from another match."""
    first_ply = viewpoint.source.first_ply
    own = [
        graded_move
        for graded_move in graded_moves.values()
        if graded_move.decision.seat == viewpoint.seat
    ]
    ends, start = (
        _chica_ends(viewpoint, first_ply),
        _start_chance(viewpoint.seat, graded_moves, first_ply),
    )
    grades, lines = (
        Counter(graded_move.decision.grade for graded_move in own),
        _graph_lines(own, ends),
    )
    return ReviewSummary(
        lines=lines,
        faults=[(grade, grade_name(grade), grades[grade]) for grade in reversed(THRESHOLDS)],
        split=_luck_and_play(viewpoint.seat, graded_moves, ends, 0.5 if start is None else start),
        moments=_moments(viewpoint.seat, own, lines),
        declined_caidas=[
            graded_move
            for graded_move in graded_moves.values()
            if graded_move.decision.seat == (viewpoint.seat + 2) % 4 and graded_move.passes_caida
        ],
        start=start,
    )


def _chica_ends(viewpoint: Viewpoint, first_ply: int) -> list[tuple[int, bool]]:
    """Returns the step at which each chica ended, and whether this seat's side won it."""
    return [
        (step, event.chica.winner == side_of(viewpoint.seat))
        for step, frame in enumerate(viewpoint.frames)
        if not first_ply or frame.state.ply > first_ply
        for event in frame.events
        if isinstance(event, ChicaWon)
    ]


def _start_chance(seat: int, graded_moves: dict[int, GradedMove], first_ply: int) -> float | None:
    if not (first_ply and graded_moves):
        return None
    first = graded_moves[min(graded_moves)].decision
    chance = first.chance + first.cost
    return chance if side_of(first.seat) == side_of(seat) else 1 - chance


def _graph_lines(own: list[GradedMove], ends: list[tuple[int, bool]]) -> list[list[GraphPoint]]:
    """Uses only this seat's estimates, because the others depend on cards that it could not see."""
    points = [
        GraphPoint(graded_move.step, graded_move.decision.chance, graded_move)
        for graded_move in own
    ]
    lines, start = [], 0
    for end, won in ends:
        lines.append([*(p for p in points if start <= p.step < end), GraphPoint(end, float(won))])
        start = end
    lines.append([point for point in points if point.step >= start])
    return [line for line in lines if line]


def _luck_and_play(
    seat: int, graded_moves: dict[int, GradedMove], ends: list[tuple[int, bool]], start: float
) -> LuckAndPlay | None:
    if not ends:
        return None
    decisions = [
        graded_move.decision for step, graded_move in graded_moves.items() if step < ends[-1][0]
    ]
    wins = sum(won for _step, won in ends)
    return luck_and_play(decisions, side_of(seat), wins, len(ends) - wins, start)


def _moments(seat: int, own: list[GradedMove], lines: list[list[GraphPoint]]) -> list[KeyMoment]:
    """Returns the costliest decisions, followed by the largest swings if there are too few."""
    costly = [
        own[i] for i in key_moments([graded_move.decision for graded_move in own], seat, MOMENTS)
    ]
    swings = [
        (after.chance - point.chance, point.graded_move)
        for line in lines
        for point, after in pairwise(line)
        if point.graded_move and point.graded_move not in costly
        if point.graded_move.decision.grade != Grade.FORCED
    ]
    swings.sort(key=lambda each: -abs(each[0]))
    moments = [
        *map(KeyMoment, costly),
        *(KeyMoment(graded_move, swing) for swing, graded_move in swings),
    ]
    return moments[:MOMENTS]
