"""Players of known strength, whose results are drawn from the levels' measured ones."""

import json
import random
from statistics import NormalDist, fmean
from typing import NamedTuple

import numpy as np

from .ladder import RESULTS

PLAYERS, MATCHES = 200, 40
# How many are looking at once, and the share of matches that are against the suggested bot.
CROWD, SOLO = 8, 0.25
NORMAL = NormalDist()


def measured(seats):
    """Each meeting's levels, from 0, the higher one's share as a quantile, and its weight."""
    for each in json.loads(RESULTS.read_text()):
        if each["seats"] == seats:
            share = (each["won"] + 0.5) / (each["of"] + 1)
            z = NORMAL.inv_cdf(share)
            weight = NORMAL.pdf(z) * (each["of"] / share / (1 - share)) ** 0.5
            yield *(level - 1 for level in each["levels"]), z, weight


def strengths(seats):
    """Of the seven levels, as quantiles against level 4: the weighted least squares fit."""
    rows = [((np.eye(7)[high] - np.eye(7)[low]) * w, z * w) for high, low, z, w in measured(seats)]
    fitted = np.linalg.lstsq(*map(np.array, zip(*rows, strict=True)))[0]
    return fitted - fitted[3]


def truth(seats):
    """The chance that one side beats another. A player's strength of 2.5 lies between two levels.

    A pair plays at its mean rating, as `margins` measures. That is below its mean level, because
    the lower levels are further apart.
    """
    fitted = strengths(seats)
    table = fitted[:, None] - fitted[None, :]
    for high, low, z, _ in measured(seats):
        table[high, low], table[low, high] = z, -z

    def chance(*sides):
        means = [fmean(np.interp(side, range(7), fitted)) for side in sides]
        one, other = np.interp(means, fitted, range(7))
        row = [np.interp(other, range(7), each) for each in table]
        return NORMAL.cdf(np.interp(one, range(7), row))

    return chance


class Forecast(NamedTuple):
    """A side's chance by the ratings, its real one, and the result that was drawn from that."""

    said: float
    real: float
    won: bool


class Season(NamedTuple):
    """`at_random` are of tables drawn by lot after each round, which move no rating."""

    spearman: float
    played: list[Forecast]
    at_random: list[Forecast]


def season(scale, seats, seed, matches=MATCHES, rate=None):
    """`rate` stands in for `scale.after`. It also gets the winners' real chance."""
    dice, lots, chance = random.Random(seed), random.Random(f"{seed}:lots"), truth(seats)
    strength = [dice.uniform(0, 6) for _ in range(PLAYERS)]
    skills, half, played, at_random = [scale.newcomer] * PLAYERS, seats // 2, [], []

    def forecast(sides, strengths, luck):
        real = chance(*strengths)
        return Forecast(scale.chance(*sides), real, luck.random() < real)

    def play(sides, strengths):
        played.append(match := forecast(sides, strengths, dice))
        way, real = (1, match.real) if match.won else (-1, 1 - match.real)
        return (rate(*sides[::way], real) if rate else scale.after(*sides[::way]))[::way]

    def tables(people):
        """Each one's two teams, with their ratings and strengths. The ends of a four are a pair."""
        for table in (people[at : at + seats] for at in range(0, len(people), seats)):
            teams = [table[:1], table[1:]] if seats == 2 else [table[::3], table[1:3]]
            yield teams, *([[of[who] for who in t] for t in teams] for of in (skills, strength))

    for _ in range(matches):
        order = dice.sample(range(PLAYERS), PLAYERS)
        for start in range(0, PLAYERS, CROWD):
            crowd = sorted(order[start : start + CROWD], key=lambda who: skills[who].rating)
            if dice.random() < SOLO:
                for who in crowd:
                    level = scale.nearest_level(skills[who].rating)
                    bot = scale.level_skill(level)
                    sides = [[skills[who], bot][:half], [bot] * half]
                    after = play(sides, [[strength[who], level - 1][:half], [level - 1]])
                    skills[who] = after[0][0]
                continue
            for teams, sides, strengths in tables(crowd):
                for team, after in zip(teams, play(sides, strengths), strict=True):
                    for who, skill in zip(team, after, strict=True):
                        skills[who] = skill
        drawn = tables(lots.sample(range(PLAYERS), PLAYERS))
        at_random += [forecast(sides, strengths, lots) for _, sides, strengths in drawn]
    ranks = (np.argsort(np.argsort(each)) for each in (strength, [s.rating for s in skills]))
    return Season(np.corrcoef(*ranks)[0, 1], played, at_random)


def calibration(forecasts):
    """For each tenth of the favourite's chance: the matches, and the means of their forecasts."""
    rows = np.array(forecasts)
    rows = np.where(rows[:, :1] < 0.5, 1 - rows, rows)
    tenths = (rows[np.minimum(rows[:, 0] * 10, 9).astype(int) == tenth] for tenth in range(5, 10))
    return [(len(each), Forecast(*each.mean(axis=0))) for each in tenths if len(each)]


def log_loss(forecasts):
    """That to be expected from the real chances, which is free of the results' luck."""
    said, real, _ = np.array(forecasts).T
    return -np.mean(real * np.log(said) + (1 - real) * np.log(1 - said))
