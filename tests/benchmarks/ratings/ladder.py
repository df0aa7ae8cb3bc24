"""`python -m tests.benchmarks.ratings.ladder` plays levels 1 to 6 against each other.

Level 7 is slow, so its rows are copied into the results from runs of `cuarenta arena`, and kept.
"""

import json
from functools import partial
from itertools import combinations
from pathlib import Path

from game.bots.arena import Contestant, play_pairs
from game.bots.choose import choose_move, warm_up
from game.rules import PRESETS

RESULTS = Path(__file__).with_name("ladder.json")
PAIRS = 200

if __name__ == "__main__":
    warm_up()
    results = [each for each in json.loads(RESULTS.read_text()) if 7 in each["levels"]]
    for seats in (2, 4):
        for low, high in combinations(range(1, 7), 2):
            sides = (Contestant(partial(choose_move, level=level)) for level in (high, low))
            seed = f"ladder:{high}:{low}"
            won = sum(play_pairs(*sides, PRESETS["clasico"], seats, seed, PAIRS))
            results.append({"seats": seats, "levels": [high, low], "won": won, "of": 2 * PAIRS})
            print(results[-1], flush=True)
    RESULTS.write_text("[\n" + ",\n".join(map(json.dumps, results)) + "\n]\n")
