"""Grades a decision on what its seat knew, and sums a match's decisions up.

Chances are those of the mover's side winning the chica, from 0 to 1.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from math import exp
from typing import Any

from game.bots.choose import TOP_LEVEL, choose_move
from game.rules import Move, Position, SeatView, parse_move, side_of

_GUESSES = 384
# A gap is only believed beyond this many standard errors.
_SURE = 2
# The cost at which a decision's accuracy has fallen to 37 in 100.
_ACCURACY_SCALE = 0.02


class Grade(StrEnum):
    FORCED = "forced"
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# The least cost of each fault, the worst first.
THRESHOLDS = {Grade.BLUNDER: 0.10, Grade.MISTAKE: 0.05, Grade.INACCURACY: 0.025}


@dataclass(frozen=True, slots=True)
class Decision:
    """`best` is the top level's choice. `noise` is the gap that sampling alone could explain."""

    seat: int
    move: Move
    chance: float
    best: Move
    best_chance: float
    noise: float
    grade: Grade

    @property
    def cost(self) -> float:
        return max(self.best_chance - self.chance, 0.0)

    @property
    def is_fault(self) -> bool:
        return self.grade in THRESHOLDS

    def to_json(self) -> dict[str, Any]:
        texts = {"move": str(self.move), "best": str(self.best), "grade": self.grade.value}
        return asdict(self) | texts

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Decision":
        move, best, grade = parse_move(data["move"]), parse_move(data["best"]), Grade(data["grade"])
        chance, best_chance = data["chance"], data["best_chance"]
        return cls(data["seat"], move, chance, best, best_chance, data["noise"], grade)


@dataclass(frozen=True, slots=True)
class LuckAndPlay:
    """In chicas. They add up to what the side won beyond an even share: +0.5 for one chica won."""

    luck: float
    play: float


def review_decision(view: SeatView, move: Move) -> Decision:
    """`view` is the mover's, from a real match, just before the move."""
    from game.bots.fast.situation import Situation, action_of
    from game.bots.search import appraise

    move = Position(view.hand, view.mesa, view.last, rules=view.rules).validate(move).move
    situation, best = Situation(view), choose_move(view, TOP_LEVEL)
    agrees = action_of(move) == action_of(best)
    tried = [action_of(best)] if agrees else [action_of(best), action_of(move)]
    chances, errors = appraise(situation, tried, _GUESSES)
    best_chance, chance = round(float(chances[0]), 4), round(float(chances[-1]), 4)
    noise = round(_SURE * float(errors[-1]), 4)
    if agrees:
        best, grade = move, Grade.FORCED if len(situation.moves) == 1 else Grade.BEST
    else:
        grade = grade_of(best_chance - chance, noise)
    return Decision(view.seat, move, chance, best, best_chance, noise, grade)


def grade_of(cost: float, noise: float) -> Grade:
    """The grade of a move that is not the top level's."""
    faults = (grade for grade, least in THRESHOLDS.items() if cost >= least and cost > noise)
    return next(faults, Grade.GOOD)


def accuracy(decisions: Sequence[Decision], seat: int) -> float | None:
    """From 0 to 100, over the seat's real choices; None if it never had one."""
    costs = [d.cost for d in decisions if d.seat == seat and d.grade != Grade.FORCED]
    return 100 * sum(exp(-cost / _ACCURACY_SCALE) for cost in costs) / len(costs) if costs else None


def luck_and_play(
    decisions: Sequence[Decision], side: int, won: int, lost: int, start: float = 0.5
) -> LuckAndPlay:
    """Play is what the rivals' decisions gave away less what this side's did; luck is the rest.

    `decisions` are those of every seat; `won` and `lost` count this side's chicas. `start`
    is its chance where the decisions begin, if that is in the middle of a chica.
    """
    play = sum(-d.cost if side_of(d.seat) == side else d.cost for d in decisions)
    return LuckAndPlay(luck=(won - lost) / 2 + 0.5 - start - play, play=play)


def key_moments(decisions: Sequence[Decision], seat: int, count: int = 3) -> list[int]:
    """Indices of the seat's costliest decisions, worst first, without gaps within the noise."""
    costly = [i for i, d in enumerate(decisions) if d.seat == seat and d.cost > d.noise]
    return sorted(costly, key=lambda i: -decisions[i].cost)[:count]
