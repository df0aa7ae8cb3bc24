"""python -m tests.benchmarks.solver: the CPU time to solve a position of five cards each."""

import statistics
import time

from game.bots.choose import choose_move
from game.bots.solver import RULES, solve
from game.rules import play, seat_view, start

seconds = []
for number in range(30):
    state, _ = start(RULES, 2, number % 2, f"{number:064x}")
    while state.winner is None:
        view = seat_view(state, state.turn)
        if len(view.plays) == 30:
            began = time.process_time()
            solve(view)
            seconds.append(time.process_time() - began)
        state, _ = play(state, choose_move(view, 2))
print(f"{len(seconds)} positions: median {statistics.median(seconds) * 1000:.1f} ms")
