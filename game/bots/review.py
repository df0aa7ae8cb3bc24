"""Grades a decision on what its seat knew, and sums a match's decisions up.

Chances are those of the mover's side winning the chica, from 0 to 1.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from math import exp
from typing import Any

from game.bots.knowledge import after_claim, is_forced
from game.rules import Claim, Move, Position, SeatView, in_run_order, parse_move_or_claim, side_of
from game.rules.claims import check_claim

_SAMPLES = 384
# A gap is only believed beyond this many standard errors.
_STANDARD_ERRORS = 2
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
    move: Move | Claim
    chance: float
    best: Move | Claim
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
        move, best = parse_move_or_claim(data["move"]), parse_move_or_claim(data["best"])
        chance, best_chance, grade = data["chance"], data["best_chance"], Grade(data["grade"])
        return cls(data["seat"], move, chance, best, best_chance, data["noise"], grade)


@dataclass(frozen=True, slots=True)
class LuckAndPlay:
    """In chicas. They add up to what the side won beyond an even share: +0.5 for one chica won."""

    luck: float
    play: float


def review_decision(view: SeatView, move: Move | Claim) -> Decision:
    """`view` is the mover's, from a real match, just before the move.

    A claim is judged with the top level's card after it. The card really played is judged apart.
    """
    from game.bots.fast.situation import Situation
    from game.bots.playouts import Turn, estimate
    from game.bots.search import expert_card, expert_turn

    if isinstance(move, Claim):
        move = Claim(in_run_order(move.cards))
        check_claim(move, view.claims, view.rules)
        made = Turn(expert_card(after_claim(view, move), searches=True), move)
    else:
        move = Position(view.hand, view.mesa, view.last, rules=view.rules).validate(move).move
        made = Turn(move)
    situation, top = Situation(view), expert_turn(view, searches=True)
    best, agrees = top.claim or top.move, situation.step(*made) == situation.step(*top)
    tried = [top] if agrees else [top, made]
    chances, errors = estimate(situation, tried, _SAMPLES, "review", wary=True)
    best_chance, chance = round(float(chances[0]), 4), round(float(chances[-1]), 4)
    noise = round(_STANDARD_ERRORS * float(errors[-1]), 4)
    if agrees:
        best, grade = move, Grade.FORCED if is_forced(view) else Grade.BEST
    else:
        grade = get_grade(best_chance - chance, noise)
    return Decision(view.seat, move, chance, best, best_chance, noise, grade)


def get_grade(cost: float, noise: float) -> Grade:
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
