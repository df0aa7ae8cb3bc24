"""Writes records of random matches under random options, for `cuarenta audit` to check.

With a number, it writes until it has that many captures. Without, it adds up the audit's lines.
"""

import json
import random
import sys
from collections import Counter
from dataclasses import replace

from game.rules import OPTIONS, Record, Ruleset, play, record_to_json, seat_view, start


def write_records(captures):
    rng = random.Random("self-play")
    while captures > 0:
        rules = Ruleset(**{name: rng.choice(values) for name, values in OPTIONS.items()})
        seats = rng.choice([2, 4])
        record = Record(rules, seats, rng.randrange(seats), f"{rng.getrandbits(256):064x}")
        (state, _), moves = start(rules, seats, record.dealer, record.seed), []
        while state.winner is None:
            move = rng.choice(seat_view(state, state.turn).legal_plays()).move
            state, _ = play(state, move)
            moves.append(str(move))
            captures -= bool(move.targets)
        print(json.dumps(record_to_json(replace(record, moves=tuple(moves)))))


def sum_reports():
    totals = Counter()
    for report in map(json.loads, sys.stdin):
        totals.update(matches=1, errors="error" in report, unfinished=report.get("winner") is None)
        totals.update(moves=report.get("moves", 0), captures=report.get("captures", 0))
    print(", ".join(f"{count:,} {name}" for name, count in totals.items()))


if __name__ == "__main__":
    write_records(int(sys.argv[1])) if sys.argv[1:] else sum_reports()
