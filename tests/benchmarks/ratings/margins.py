"""`python -m tests.benchmarks.ratings.margins`: would the final score rank pairs better?

It plays chicas with a level from 1 to 6 in each of four seats. They show whether a mixed pair plays
at its mean, and lend their scores to the simulated seasons.
"""

import random
from bisect import bisect
from functools import partial
from statistics import fmean, stdev

import numpy as np
from openskill.models import ThurstoneMostellerFull

from game.bots.arena import deal_seed
from game.bots.choose import choose_move, warm_up
from game.ratings.scale import SCALES, Skill
from game.rules import PRESETS, play, seat_view, start

from .simulation import NORMAL, season

CHICAS, NEAREST, FITTED, CHECKED = 5000, 200, 4, 20
SCALE = SCALES[4]
# The lead, in the sum of two partners' ratings, that is one standard deviation of luck.
LUCK = SCALE.luck * 2**0.5


def mixed_chica(number):
    """The levels of the winners and then of the losers, and the margin: none for four of a kind."""
    seed = deal_seed("mixed", number)
    levels = random.Random(seed).choices(range(1, 7), k=4)
    state, _ = start(PRESETS["clasico"], 4, number % 4, seed)
    while state.winner is None:
        state, _ = play(state, choose_move(seat_view(state, state.turn), levels[state.turn]))
    won, lost = state.winner, 1 - state.winner
    margin = state.scores[won] - state.scores[lost] if state.scores[won] >= 40 else 0
    return *levels[won::2], *levels[lost::2], margin


def lean(leads, gaps):
    """A probit fit: the share of the gap between partners by which a pair exceeds its mean."""
    terms, fitted = np.c_[leads, 2 * gaps], np.zeros(2)
    for _ in range(20):
        z = terms @ fitted
        pull = np.array([NORMAL.pdf(each) / NORMAL.cdf(each) for each in z])
        spread = np.linalg.inv(terms.T * (pull * (pull + z)) @ terms)
        fitted += spread @ terms.T @ pull
    return fitted[1] / fitted[0], 1.96 * spread[1, 1] ** 0.5 / fitted[0]


def by_openskill(impressive, winners, losers, margin):
    model = ThurstoneMostellerFull(
        beta=SCALE.luck, tau=SCALE.drift, gamma=lambda *_: 1.0, margin=impressive
    )
    teams = [[model.rating(*skill) for skill in side] for side in (winners, losers)]
    rated = model.rate(teams, scores=[margin + 1, 0])
    return [[Skill(each.mu, each.sigma) for each in team] for team in rated]


def by_longer_steps(base, winners, losers, margin):
    """The usual change, in proportion to the margin plus a base. The mean margin is 19."""
    share, usual = (base + margin) / (base + 19), SCALE.after(winners, losers)
    return [
        [
            Skill(old.rating + share * (new.rating - old.rating), new.deviation)
            for old, new in zip(*side, strict=True)
        ]
        for side in zip((winners, losers), usual, strict=True)
    ]


def by_margin_alone(line, winners, losers, margin):
    """A Kalman filter, to show a ceiling: a narrow win can lower a rating. `line` is measured."""
    slope, noise = line
    lead = sum(each.rating for each in winners) - sum(each.rating for each in losers)
    variance = (noise / slope) ** 2 + sum(each.deviation**2 for each in (*winners, *losers))

    def moved(skill, sign):
        gain = skill.deviation**2 / variance
        rating = skill.rating + sign * gain * (margin / slope - lead)
        return Skill(rating, skill.deviation * (1 - gain) ** 0.5)

    return [[moved(each, sign) for each in side] for sign, side in ((1, winners), (-1, losers))]


def report(chicas):
    rows = np.array(chicas)
    (a, b, c, d), margins = np.array(SCALE.levels)[rows[:, :4] - 1].T, rows[:, 4]
    leads = a + b - c - d
    towards, doubt = lean(leads / LUCK, (abs(a - b) - abs(c - d)) / LUCK)
    print(f"A pair plays {towards:+.1%} ± {doubt:.1%} of its gap above its mean")
    slope = leads @ margins / (leads @ leads)
    line = slope, np.mean((margins - slope * leads) ** 2) ** 0.5
    ordered = np.argsort(leads, kind="stable")
    chances, margins = [NORMAL.cdf(lead / LUCK) for lead in leads[ordered]], margins[ordered]

    def spearman(rule, seed):
        dice = random.Random(f"{seed}:scores")

        def rate(winners, losers, chance):
            """With the margin of a real chica whose winners had about the same chance."""
            first = min(max(bisect(chances, chance) - NEAREST // 2, 0), len(chances) - NEAREST)
            return rule(winners, losers, int(margins[first + dice.randrange(NEAREST)]))

        return season(SCALE, 4, seed, rate=rule and rate).spearman

    plain = [spearman(None, f"check:{n}") for n in range(CHECKED)]
    print(f"Winning alone: Spearman {fmean(plain):.3f}")
    for rule, values in (
        (by_openskill, (5, 15, 30)),
        (by_longer_steps, (8, 20, 40)),
        (by_margin_alone, [line]),
    ):
        tried = [partial(rule, value) for value in values]
        best = max(tried, key=lambda r: fmean(spearman(r, f"fit:{n}") for n in range(FITTED)))
        gains = [spearman(best, f"check:{n}") - plain[n] for n in range(CHECKED)]
        doubt = 1.96 * stdev(gains) / CHECKED**0.5
        print(f"{rule.__name__}, {best.args[0]}: {fmean(gains):+.3f} ± {doubt:.3f}", flush=True)


if __name__ == "__main__":
    warm_up()
    report([mixed_chica(number) for number in range(CHICAS)])
