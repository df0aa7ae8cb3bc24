"""A finished review, summed up for one seat."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from django.utils.translation import gettext as _

from game.bots.review import THRESHOLDS, Grade, LuckAndPlay, key_moments, luck_and_play
from game.rules import ChicaWon, side_of

from .verdicts import Verdict, grade_name
from .watching import Watching

MOMENTS = 3


@dataclass(frozen=True, slots=True)
class Point:
    """The seat's chance at one step: at a decision of its own, or else at the end of a chica."""

    step: int
    chance: float
    verdict: Verdict | None = None


@dataclass(frozen=True, slots=True)
class Moment:
    """A decision that cost something or, with a `swing`, one after which the chance turned."""

    verdict: Verdict
    swing: float | None = None


@dataclass(frozen=True, slots=True)
class Report:
    #: One line of points for each chica.
    lines: list[list[Point]]
    faults: list[tuple[Grade, str, int]]
    #: None if no chica was played to its end.
    split: LuckAndPlay | None
    moments: list[Moment]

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
        if not (result := round(luck + play, 1)):
            return _("Luck and play cancelled each other out.")
        if result * (play - luck) > 0:
            return _("The play counted for more than the cards.")
        return _("The cards counted for more than the play.")


def report_of(watch: Watching, verdicts: dict[int, Verdict]) -> Report:
    own = [verdict for verdict in verdicts.values() if verdict.decision.seat == watch.seat]
    grades, lines = Counter(verdict.decision.grade for verdict in own), _lines(watch, own)
    return Report(
        lines=lines,
        faults=[(grade, grade_name(grade), grades[grade]) for grade in reversed(THRESHOLDS)],
        split=_split(watch, verdicts),
        moments=_moments(watch.seat, own, lines),
    )


def _chica_ends(watch: Watching) -> list[tuple[int, bool]]:
    """The step at which each chica ended, and whether this seat's side won it."""
    return [
        (step, event.chica.winner == side_of(watch.seat))
        for step, frame in enumerate(watch.frames)
        for event in frame.events
        if isinstance(event, ChicaWon)
    ]


def _lines(watch: Watching, own: list[Verdict]) -> list[list[Point]]:
    """Only this seat's own estimates: the others' rest on cards that it could not see."""
    points = [Point(verdict.step, verdict.decision.chance, verdict) for verdict in own]
    lines, start = [], 0
    for end, won in _chica_ends(watch):
        lines.append([*(p for p in points if start <= p.step < end), Point(end, float(won))])
        start = end
    lines.append([point for point in points if point.step >= start])
    return [line for line in lines if line]


def _split(watch: Watching, verdicts: dict[int, Verdict]) -> LuckAndPlay | None:
    if not (ends := _chica_ends(watch)):
        return None
    decisions = [verdict.decision for step, verdict in verdicts.items() if step < ends[-1][0]]
    wins = sum(won for _step, won in ends)
    return luck_and_play(decisions, side_of(watch.seat), wins, len(ends) - wins)


def _moments(seat: int, own: list[Verdict], lines: list[list[Point]]) -> list[Moment]:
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
    moments = [*map(Moment, costly), *(Moment(verdict, swing) for swing, verdict in swings)]
    return moments[:MOMENTS]
