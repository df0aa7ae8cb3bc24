"""python -m tests.benchmarks.ratings [fit]"""

import sys
from dataclasses import replace
from itertools import product
from statistics import fmean

from game.ratings.scale import SCALES

from .simulation import MATCHES, calibration, log_loss, season, strengths

SEASONS = 30


def fit(seats, scale):
    levels = tuple(round(1500 + z * scale.luck * 2**0.5 / (seats // 2)) for z in strengths(seats))
    print(f"{seats} seats: the levels stand at {levels}")
    for deviation, drift in product((150, 175, 200, 250), (0, 5, 15)):
        tried = replace(scale, levels=levels, deviation=deviation, drift=drift)
        runs = [season(tried, seats, f"fit:{number}") for number in range(3)]
        spearman = fmean(run.spearman for run in runs)
        loss = fmean(log_loss(run.played + run.at_random) for run in runs)
        print(
            f"  deviation {deviation}, drift {drift}: Spearman {spearman:.3f}, log loss {loss:.4f}"
        )


def check(seats, scale):
    runs = [season(scale, seats, f"check:{number}") for number in range(SEASONS)]
    figures = [run.spearman for run in runs]
    print(
        f"{seats} seats: Spearman {fmean(figures):.3f} ({min(figures):.3f} to {max(figures):.3f})"
    )
    for tables in ("played", "at_random"):
        forecasts = [each for run in runs for each in getattr(run, tables)]
        for matches, (said, real, won) in calibration(forecasts):
            print(f"  {tables}: {matches} matches at {said:.1%}: {won:.1%} won, really {real:.1%}")
    longer = (season(scale, seats, f"check:{n}", 2 * MATCHES).spearman for n in range(5))
    print(f"  after {2 * MATCHES} matches each: Spearman {fmean(longer):.3f}")


for seats, scale in SCALES.items():
    (fit if sys.argv[1:] == ["fit"] else check)(seats, scale)
