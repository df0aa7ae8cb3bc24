"""Are the top levels right to pass up a caída? `python -m tests.benchmarks.bots_caidas --help`

Level 6 plays itself at four seats, and both top levels are asked wherever there is a caída to make.
Each that is let go for no points is played out again, in many more and fresh guesses.
"""

import argparse
from collections import Counter, defaultdict
from functools import cache
from statistics import mean

from game.bots.arena import Contestant, deal_seed, play_chica
from game.bots.choose import choose_move, warm_up
from game.bots.deductions import get_declined_caida
from game.bots.hints import explain
from game.bots.playouts import Turn, estimate
from game.bots.vectorized.situation import Situation
from game.rules import PRESETS


def views_with_a_caida(chicas):
    views = []

    def choose(view):
        if any(play.caida for play in view.legal_plays()):
            views.append(view)
        return choose_move(view, 6)

    for number in range(chicas):
        play_chica([Contestant(choose)] * 2, PRESETS["clasico"], 4, deal_seed("caidas", number))
    return views


@cache
def gain(view, move, guesses):
    """Over the caída, with its standard error."""
    turns = [Turn(get_declined_caida(view, move).move), Turn(move)]
    chances, errors = estimate(Situation(view), turns, guesses, "second opinion")
    return chances[1] - chances[0], errors[1]


def main(options):
    views, gains, reasons = views_with_a_caida(options.chicas), defaultdict(list), Counter()
    for view in views:
        for level in (6, 7):
            if get_declined_caida(view, move := choose_move(view, level)):
                gains[level].append(gain(view, move, options.guesses))
                reasons[explain(view, move).why.value] += 1
    print(f"{len(views)} caídas could be made")
    for level, found in sorted(gains.items()):
        right, wrong = (sum(sign * gap > 2 * error for gap, error in found) for sign in (1, -1))
        gaps = [100 * gap for gap, _ in found]
        print(
            f"level {level} passed up {len(found)}: {right} right, {wrong} wrong; "
            f"mean gain {mean(gaps):+.1f} points, least {min(gaps):+.1f}"
        )
    print(*(f"{why}: {count}" for why, count in reasons.most_common()), sep=", ")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chicas", type=int, default=400)
    parser.add_argument("--guesses", type=int, default=24_000)
    arguments = parser.parse_args()
    warm_up()
    main(arguments)
