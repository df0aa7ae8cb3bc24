"""Does the review mean something? `python -m tests.benchmarks.bots_review --help`

`accuracy` reviews each level's decisions against level 5. `calibration` compares the review's
chances with how self-play chicas ended. Both review a random share of the decisions: those of one
chica are much alike, so more chicas tell more than more decisions.
"""

import argparse
import random
from collections import Counter, defaultdict
from dataclasses import replace
from math import hypot
from statistics import mean, stdev

from game.bots.arena import Contestant, deal_seed, play_chica
from game.bots.choose import LEVEL_NUMBERS, choose_move, warm_up
from game.bots.review import THRESHOLDS, Grade, accuracy, review_decision
from game.rules import PRESETS, side_of


def reviewed_player(level, share, rng, decisions):
    def choose(view):
        move = choose_move(view, level)
        if rng.random() < share:
            decisions.append(review_decision(view, move))
        return move

    return Contestant(choose)


def accuracy_by_level(options):
    print("level  decisions  accuracy (95%)  per 100 decisions: inaccuracies, mistakes, blunders")
    for level in LEVEL_NUMBERS:
        decisions = []
        player = reviewed_player(level, options.share, random.Random(0), decisions)
        rival = Contestant(lambda view: choose_move(view, 5))
        for number in range(options.chicas):
            seed = deal_seed("accuracy", number)
            play_chica((player, rival), options.rules, options.seats, seed)
        each = [accuracy([d], d.seat) for d in decisions if d.grade != Grade.FORCED]
        grades = Counter(decision.grade for decision in decisions)
        faults = "  ".join(f"{100 * grades[g] / len(each):4.1f}" for g in reversed(THRESHOLDS))
        margin = 1.96 * stdev(each) / len(each) ** 0.5
        print(
            f"{level:5}  {len(each):9}  {mean(each):5.1f} ± {margin:.1f}     {faults}", flush=True
        )


def calibration(options):
    tenths, rng = defaultdict(list), random.Random(0)
    for number in range(options.chicas):
        decisions = []
        player = reviewed_player(options.level, options.share, rng, decisions)
        seed = deal_seed("calibration", number)
        winner = play_chica((player, player), options.rules, options.seats, seed)
        for decision in decisions:
            won = side_of(decision.seat) == winner
            # One side's 70% is the other side's 30%, so each position counts in both tenths.
            for chance, outcome in ((decision.chance, won), (1 - decision.chance, not won)):
                tenths[min(int(10 * chance), 9)].append((chance, outcome, number))
    print("tenth      positions  given  won (95%)")
    for tenth, positions in sorted(tenths.items()):
        given, won, _ = map(mean, zip(*positions, strict=True))
        # The positions of one chica share its result, so the chica is the unit of the margin.
        surprises = defaultdict(float)
        for chance, outcome, number in positions:
            surprises[number] += outcome - chance - (won - given)
        margin = 1.96 * hypot(*surprises.values()) / len(positions)
        span = f"{10 * tenth:2} to {10 * tenth + 10:3}"
        print(f"{span}  {len(positions):9}  {given:5.1%}  {won:5.1%} ± {100 * margin:.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=["accuracy", "calibration"])
    parser.add_argument("--seats", type=int, choices=(2, 4), default=2)
    parser.add_argument("--chicas", type=int, default=500)
    parser.add_argument("--share", type=float, default=0.04, help="of the decisions, to review")
    parser.add_argument("--level", type=int, default=6, help="that plays itself, for calibration")
    parser.add_argument("--by-eye", action="store_true")
    arguments = parser.parse_args()
    arguments.rules = replace(PRESETS["clasico"], by_eye=arguments.by_eye)
    warm_up()
    {"accuracy": accuracy_by_level, "calibration": calibration}[arguments.check](arguments)
