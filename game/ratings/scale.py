"""The arithmetic: OpenSkill's Thurstone-Mosteller model. docs/ratings.md has the method."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import linear_regression
from typing import Any, NamedTuple

from openskill.models import ThurstoneMostellerFull

#: Matches after which a rating is no longer provisional.
ESTABLISHED = 15


class Skill(NamedTuple):
    rating: float
    deviation: float


@dataclass(frozen=True, slots=True)
class Scale:
    #: The rating of each level, from 1.
    levels: tuple[int, ...]
    #: The luck of one match, the uncertainty of a newcomer, and the drift from match to match.
    luck: float
    deviation: float
    drift: float

    @property
    def newcomer(self) -> Skill:
        return Skill(round(sum(self.levels) / len(self.levels), -1), self.deviation)

    def level_skill(self, level: int) -> Skill:
        return Skill(self.levels[level - 1], 1)

    def nearest_level(self, rating: float) -> int:
        return 1 + min(range(len(self.levels)), key=lambda n: abs(self.levels[n] - rating))

    def chance(self, side: Sequence[Skill], rivals: Sequence[Skill]) -> float:
        model, teams = self._model(side, rivals)
        return model.predict_win(teams)[0]

    def after(self, winners: Sequence[Skill], losers: Sequence[Skill]) -> list[list[Skill]]:
        model, teams = self._model(winners, losers)
        return [[Skill(each.mu, each.sigma) for each in team] for team in model.rate(teams)]

    def _model(self, *sides: Sequence[Skill]) -> tuple[ThurstoneMostellerFull, list[list[Any]]]:
        # The default gamma slows the fall of uncertainty. With so much luck, it is slow enough.
        model = ThurstoneMostellerFull(beta=self.luck, tau=self.drift, gamma=lambda *_: 1.0)
        return model, [[model.rating(*skill) for skill in side] for side in sides]


#: By the number of seats.
SCALES = {
    2: Scale((1135, 1280, 1413, 1500, 1619, 1729, 1837), luck=200, deviation=200, drift=5),
    4: Scale((1101, 1264, 1404, 1500, 1592, 1658, 1718), luck=400, deviation=175, drift=5),
}


def start_in_pairs(two_seats: float) -> float:
    """Estimates a pairs rating from a two-seat one, by linear regression over the bots' ratings."""
    one, pairs = SCALES[2], SCALES[4]
    slope = linear_regression(one.levels, pairs.levels).slope
    return pairs.newcomer.rating + slope * (two_seats - one.newcomer.rating)
