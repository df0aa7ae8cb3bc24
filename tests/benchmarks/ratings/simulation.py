"""Players of known strength, whose results are drawn from the levels' measured ones."""

import json
import random
from statistics import NormalDist, fmean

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
    """The chance that one strength beats another. A strength of 2.5 lies between two levels."""
    fitted = strengths(seats)
    table = fitted[:, None] - fitted[None, :]
    for high, low, z, _ in measured(seats):
        table[high, low], table[low, high] = z, -z

    def chance(one, other):
        row = [np.interp(other, range(7), each) for each in table]
        return NORMAL.cdf(np.interp(one, range(7), row))

    return chance


def season(scale, seats, seed, players=PLAYERS, matches=MATCHES):
    """The Spearman correlation at the end, and each match's predicted chance and result."""
    dice, chance = random.Random(seed), truth(seats)
    strength = [dice.uniform(0, 6) for _ in range(players)]
    skills, forecasts = [scale.newcomer] * players, []

    def play(sides, real):
        won = dice.random() < chance(*map(fmean, real))
        forecasts.append((scale.chance(*sides), won))
        return scale.after(*sides) if won else scale.after(*sides[::-1])[::-1]

    for _ in range(matches):
        order = dice.sample(range(players), players)
        for start in range(0, players, CROWD):
            crowd = sorted(order[start : start + CROWD], key=lambda who: skills[who].rating)
            if dice.random() < SOLO:
                for who in crowd:
                    level = scale.nearest_level(skills[who].rating)
                    bot, half = scale.of_level(level), seats // 2
                    sides = [[skills[who], bot][:half], [bot] * half]
                    skills[who] = play(sides, [[strength[who], level - 1][:half], [level - 1]])[0][
                        0
                    ]
                continue
            for table in (crowd[at : at + seats] for at in range(0, CROWD, seats)):
                teams = [table[:1], table[1:]] if seats == 2 else [table[::3], table[1:3]]
                of = (
                    [[values[who] for who in team] for team in teams]
                    for values in (skills, strength)
                )
                for team, after in zip(teams, play(*of), strict=True):
                    for who, skill in zip(team, after, strict=True):
                        skills[who] = skill
    ranks = (np.argsort(np.argsort(each)) for each in (strength, [s.rating for s in skills]))
    return np.corrcoef(*ranks)[0, 1], forecasts


def calibration(forecasts):
    """For each tenth of the favourite's chance: the matches, the mean chance, and the share won."""
    seen = np.array([(p, won) if p >= 0.5 else (1 - p, not won) for p, won in forecasts])
    tenths = (seen[np.minimum(seen[:, 0] * 10, 9).astype(int) == tenth] for tenth in range(5, 10))
    return [(len(each), *each.mean(axis=0)) for each in tenths if len(each)]


def log_loss(forecasts):
    return -fmean(np.log(p if won else 1 - p) for p, won in forecasts)
