"""`python -m tests.benchmarks.ratings.ladder` plays the levels against each other."""

import json
from functools import partial
from itertools import combinations
from pathlib import Path

from game.bots.arena import Player, duplicate_pairs
from game.bots.choose import choose_move, warm_up
from game.rules import PRESETS

RESULTS = Path(__file__).with_name("ladder.json")
PAIRS = 200
# Level 7 takes a hundred times as long, and says little against those that it always beats.
MEETINGS = [(high, low) for low, high in combinations(range(1, 8), 2) if high < 7 or low > 3]

if __name__ == "__main__":
    warm_up()
    results = []
    for seats in (2, 4):
        for high, low in MEETINGS:
            sides = (Player(partial(choose_move, level=level)) for level in (high, low))
            seed = f"ladder:{high}:{low}"
            won = sum(duplicate_pairs(*sides, PRESETS["clasico"], seats, seed, PAIRS))
            results.append({"seats": seats, "levels": [high, low], "won": won, "of": 2 * PAIRS})
            print(results[-1], flush=True)
    RESULTS.write_text("[\n" + ",\n".join(map(json.dumps, results)) + "\n]\n")
