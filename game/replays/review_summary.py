"""A finished review, summed up for one seat."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from django.utils.translation import gettext as _

from game.bots.review import THRESHOLDS, Grade, LuckAndPlay, key_moments, luck_and_play
from game.rules import ChicaWon, side_of

from .review_text import GradedMove, grade_name
from .viewpoint import Viewpoint

MOMENTS = 3


@dataclass(frozen=True, slots=True)
class GraphPoint:
    """The seat's chance at one step: at a decision of its own, or else at the end of a chica."""

    step: int
    chance: float
    verdict: GradedMove | None = None


@dataclass(frozen=True, slots=True)
class KeyMoment:
    """A decision that cost something or, with a `swing`, one after which the chance turned."""

    verdict: GradedMove
    swing: float | None = None


@dataclass(frozen=True, slots=True)
class ReviewSummary:
    #: One line of points for each chica.
    lines: list[list[GraphPoint]]
    faults: list[tuple[Grade, str, int]]
    #: None if no chica was played to its end.
    split: LuckAndPlay | None
    moments: list[KeyMoment]
    #: The partner's moves that let a caída go for no points, which anyone would ask about.
    caidas_passed: list[GradedMove]
    #: The side's chance where a second try took up the match.
    start: float | None

    @property
    def scale(self) -> float:
        """What the longer of the two bars of luck and play may stand for."""
        assert self.split is not None
        return max(abs(self.split.luck), abs(self.split.play), 0.5)

    @property
    def conclusion(self) -> str:
        """Which of the two pushed further in the way that the result went."""
        assert self.split is not None
        luck, play = self.split.luck, self.split.play
        if not (result := round(luck + play, 2)):
            return _("Luck and play cancelled each other out.")
        if result * (play - luck) > 0:
            return _("The play counted for more than the cards.")
        return _("The cards counted for more than the play.")


def summarize_review(
    watch: Viewpoint, verdicts: dict[int, GradedMove], first_ply: int
) -> ReviewSummary:
    """Whatever came before `first_ply` belongs to another match."""
    own = [verdict for verdict in verdicts.values() if verdict.decision.seat == watch.seat]
    ends, start = _chica_ends(watch, first_ply), _start_chance(watch.seat, verdicts, first_ply)
    grades, lines = Counter(verdict.decision.grade for verdict in own), _graph_lines(own, ends)
    return ReviewSummary(
        lines=lines,
        faults=[(grade, grade_name(grade), grades[grade]) for grade in reversed(THRESHOLDS)],
        split=_luck_and_play(watch.seat, verdicts, ends, 0.5 if start is None else start),
        moments=_moments(watch.seat, own, lines),
        caidas_passed=[
            verdict
            for verdict in verdicts.values()
            if verdict.decision.seat == (watch.seat + 2) % 4 and verdict.passes_caida
        ],
        start=start,
    )


def _chica_ends(watch: Viewpoint, first_ply: int) -> list[tuple[int, bool]]:
    """The step at which each chica ended, and whether this seat's side won it."""
    return [
        (step, event.chica.winner == side_of(watch.seat))
        for step, frame in enumerate(watch.frames)
        if not first_ply or frame.state.ply > first_ply
        for event in frame.events
        if isinstance(event, ChicaWon)
    ]


def _start_chance(seat: int, verdicts: dict[int, GradedMove], first_ply: int) -> float | None:
    if not (first_ply and verdicts):
        return None
    first = verdicts[min(verdicts)].decision
    chance = first.chance + first.cost
    return chance if side_of(first.seat) == side_of(seat) else 1 - chance


def _graph_lines(own: list[GradedMove], ends: list[tuple[int, bool]]) -> list[list[GraphPoint]]:
    """Only this seat's own estimates: the others' rest on cards that it could not see."""
    points = [GraphPoint(verdict.step, verdict.decision.chance, verdict) for verdict in own]
    lines, start = [], 0
    for end, won in ends:
        lines.append([*(p for p in points if start <= p.step < end), GraphPoint(end, float(won))])
        start = end
    lines.append([point for point in points if point.step >= start])
    return [line for line in lines if line]


def _luck_and_play(
    seat: int, verdicts: dict[int, GradedMove], ends: list[tuple[int, bool]], start: float
) -> LuckAndPlay | None:
    if not ends:
        return None
    decisions = [verdict.decision for step, verdict in verdicts.items() if step < ends[-1][0]]
    wins = sum(won for _step, won in ends)
    return luck_and_play(decisions, side_of(seat), wins, len(ends) - wins, start)


def _moments(seat: int, own: list[GradedMove], lines: list[list[GraphPoint]]) -> list[KeyMoment]:
    """The costliest decisions. Someone who made too few gets the biggest swings instead."""
    costly = [own[i] for i in key_moments([verdict.decision for verdict in own], seat, MOMENTS)]
    swings = [
        (after.chance - point.chance, point.verdict)
        for line in lines
        for point, after in pairwise(line)
        if point.verdict and point.verdict not in costly
        if point.verdict.decision.grade != Grade.FORCED
    ]
    swings.sort(key=lambda each: -abs(each[0]))
    moments = [*map(KeyMoment, costly), *(KeyMoment(verdict, swing) for swing, verdict in swings)]
    return moments[:MOMENTS]
