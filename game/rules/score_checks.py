"""Checks that the scores reported for a match are possible under its rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from .cards import DECK
from .counting import count_piles
from .ruleset import Ruleset
from .scorekeeping import match_winner
from .scoring import WINNING_SCORE
from .state import Chica, Ending

# A report does not say how the last points were scored, so this stands for any win on points.
ON_POINTS = Ending.COUNT
OUTRIGHT = (Ending.FOUR_OF_A_KIND, Ending.FOUR_CAIDAS)


class ScoreProblemType(Enum):
    NOBODY_AT_40 = auto()
    BOTH_AT_40 = auto()
    OUTRIGHT_AFTER_40 = auto()
    NOT_IN_THE_RULES = auto()
    ALREADY_WON = auto()
    UNFINISHED = auto()
    ODD = auto()
    TOO_HIGH = auto()


@dataclass(frozen=True, slots=True)
class ScoreProblem:
    """`chica` is the index of the chica that has the problem."""

    fault: ScoreProblemType
    chica: int

    @property
    def leaves_a_winner(self) -> bool:
        """Whether the winner is still clear. With house rules, the score may be right."""
        return self.fault in (ScoreProblemType.ODD, ScoreProblemType.TOO_HIGH)


def as_reported(chica: Chica) -> Chica:
    return chica if chica.ending in OUTRIGHT else Chica(chica.scores, chica.winner, ON_POINTS)


def outright_endings(rules: Ruleset) -> list[Ending]:
    allowed = (rules.four_of_a_kind_wins, rules.four_caidas_win)
    return [ending for ending, is_allowed in zip(OUTRIGHT, allowed, strict=True) if is_allowed]


def highest_score(rules: Ruleset) -> int:
    """Play stops at exactly 40, so the highest score comes from a count of all forty cards."""
    scores = range(0, WINNING_SCORE, 2)
    counts = (each + count_piles((len(DECK), 0), (each, 0), 0, rules).points(0) for each in scores)
    return max(WINNING_SCORE, *counts)


def check_scores(chicas: Sequence[Chica], rules: Ruleset) -> list[ScoreProblem]:
    """Returns the problems, starting with those that leave the winner unclear."""
    doubts = []
    for index, chica in enumerate(chicas):
        if match_winner(chicas[:index], rules) is not None:
            doubts.append(ScoreProblem(ScoreProblemType.ALREADY_WON, index))
        doubts += [ScoreProblem(fault, index) for fault in _check_chica(chica, rules)]
    if match_winner(chicas, rules) is None:
        doubts.append(ScoreProblem(ScoreProblemType.UNFINISHED, len(chicas) - 1))
    return sorted(doubts, key=lambda doubt: doubt.leaves_a_winner)


def _check_chica(chica: Chica, rules: Ruleset) -> Iterator[ScoreProblemType]:
    low, high = sorted(chica.scores)
    if chica.ending in OUTRIGHT:
        if chica.ending not in outright_endings(rules):
            yield ScoreProblemType.NOT_IN_THE_RULES
        # A fourth caída that reaches 40 wins on points.
        if high >= WINNING_SCORE:
            yield ScoreProblemType.OUTRIGHT_AFTER_40
    elif high < WINNING_SCORE:
        yield ScoreProblemType.NOBODY_AT_40
    elif low >= WINNING_SCORE:
        yield ScoreProblemType.BOTH_AT_40
    if high > highest_score(rules):
        yield ScoreProblemType.TOO_HIGH
    if low % 2 or high % 2:
        yield ScoreProblemType.ODD
