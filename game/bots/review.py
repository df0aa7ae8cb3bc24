"""Grades a decision using only what its seat could see, and summarizes a match's decisions.

A chance is the probability, from 0 to 1, that the mover's side wins the chica.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from itertools import islice
from math import exp
from typing import Any

from game.rules import (
    Claim,
    Move,
    Position,
    Record,
    SeatView,
    in_run_order,
    parse_move_or_claim,
    replay,
    seat_view,
    side_of,
)
from game.rules.claims import check_claim

from .deductions import is_forced

_SAMPLES = 384
# A difference smaller than this many standard errors is treated as noise.
_STANDARD_ERRORS = 2
# A move that rates this much above level 7's is called the best, whatever the noise.
_CLEARLY_BETTER = 0.02
# A decision with this cost has an accuracy of 100 / e, about 37.
_ACCURACY_SCALE = 0.02


class Grade(StrEnum):
    FORCED = "forced"
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# The minimum cost of each bad grade, worst first.
THRESHOLDS = {Grade.BLUNDER: 0.10, Grade.MISTAKE: 0.05, Grade.INACCURACY: 0.025}


@dataclass(frozen=True, slots=True)
class Decision:
    """A graded move. `best` is the move to recommend, and `noise` the cost's sampling error."""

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
        if chance > best_chance:
            # A review stored by release 1.2 always names level 7's move as the best.
            best, best_chance, grade = move, chance, Grade.BEST
        return cls(data["seat"], move, chance, best, best_chance, data["noise"], grade)


@dataclass(frozen=True, slots=True)
class LuckAndPlay:
    """Measured in chicas. The two add up to +0.5 for each chica won and -0.5 for each lost."""

    luck: float
    play: float


def review_decision(view: SeatView, move: Move | Claim) -> Decision:
    """Grades a move. `view` is the mover's view just before it, in a real match."""
    # These import NumPy, which the web processes do not need.
    from game.bots.playouts import Turn, estimate
    from game.bots.search import distinct_turns, expert_turn

    from .vectorized.situation import Situation

    if isinstance(move, Claim):
        move = Claim(in_run_order(move.cards))
        check_claim(move, view.claims, view.rules)
    else:
        move = Position(view.hand, view.mesa, view.last, rules=view.rules).validate(move).move
    situation = Situation(view)
    turns = distinct_turns(situation, expert_turn(view, searches=True))
    steps = [situation.step(*turn) for turn in turns]
    if isinstance(move, Claim):
        # The card after a claim is graded separately, so any card may follow it here.
        own = [index for index, turn in enumerate(turns) if turn.claim == move]
    elif situation.step(move) in steps:
        own = [steps.index(situation.step(move))]
    else:
        turns, own = [*turns, Turn(move)], [len(turns)]
    chances, errors = estimate(situation, turns, _SAMPLES, "review", wary=True)
    chances = chances.round(4)
    played, top = max(own, key=chances.item), int(chances.argmax())
    # Level 7's choice, the first, stands unless another is clearly better or the move is no worse.
    if chances[top] - chances[0] <= min(_STANDARD_ERRORS * errors[top], _CLEARLY_BETTER):
        top = 0
    if chances[played] >= chances[top]:
        top = played
    best, agrees, error = turns[top].claim or turns[top].move, top == played, errors[played]
    if top and not agrees and errors.any():
        error = estimate(situation, [turns[top], turns[played]], _SAMPLES, "review").errors[1]
    best_chance, chance = round(float(chances[top]), 4), round(float(chances[played]), 4)
    noise = 0.0 if agrees else round(_STANDARD_ERRORS * float(error), 4)
    if agrees:
        best, grade = move, Grade.FORCED if is_forced(view) else Grade.BEST
    else:
        grade = get_grade(best_chance - chance, noise)
    return Decision(view.seat, move, chance, best, best_chance, noise, grade)


def get_grade(cost: float, noise: float) -> Grade:
    """Grades a move that differs from the best one."""
    faults = (grade for grade, least in THRESHOLDS.items() if cost >= least and cost > noise)
    return next(faults, Grade.GOOD)


def accuracy(decisions: Sequence[Decision], seat: int) -> float | None:
    """Returns 0 to 100 over the seat's unforced decisions, or None if it had none."""
    costs = [d.cost for d in decisions if d.seat == seat and d.grade != Grade.FORCED]
    return 100 * sum(exp(-cost / _ACCURACY_SCALE) for cost in costs) / len(costs) if costs else None


def luck_and_play(
    decisions: Sequence[Decision], side: int, won: int, lost: int, start: float = 0.5
) -> LuckAndPlay:
    """Play is the cost of the rivals' decisions minus the cost of this side's. Luck is the rest.

    `decisions` are those of all seats, and `won` and `lost` count this side's chicas. `start` is
    the side's chance before the first decision.
    """
    play = sum(-d.cost if side_of(d.seat) == side else d.cost for d in decisions)
    return LuckAndPlay(luck=(won - lost) / 2 + 0.5 - start - play, play=play)


def key_moments(decisions: Sequence[Decision], seat: int, count: int = 3) -> list[int]:
    """Returns the indices of the seat's costliest decisions beyond the noise, worst first."""
    costly = [i for i, d in enumerate(decisions) if d.seat == seat and d.cost > d.noise]
    return sorted(costly, key=lambda i: -decisions[i].cost)[:count]


def grade_moves(record: Record, start: int, count: int) -> list[dict[str, Any]]:
    """Grades `count` moves from the ply `start`. It runs in a process pool, without Django."""
    turns = zip(replay(record), record.moves, strict=False)
    return [
        review_decision(seat_view(state, state.turn), parse_move_or_claim(move)).to_json()
        for (state, _), move in islice(turns, start, start + count)
    ]
