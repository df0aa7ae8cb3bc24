"""python -m tests.benchmarks.puzzles: the CPU time of a move in a puzzle, and of one at a table.

The puzzles are all those of five cards, which cost most. Each gets its worst first move, so the
request also finds both lines, explains them and updates the ratings.
"""

import os
import statistics
import time

import django


def cpu_ms(request, *args, **kwargs):
    began = time.process_time()
    request(*args, **kwargs)
    return (time.process_time() - began) * 1000


def main():
    from django.db import connection
    from django.test.utils import setup_test_environment

    from game.puzzles.catalogue import get_puzzles
    from tests.harness.factories import PlayerClient, best_move, deal, table
    from tests.puzzles.helpers import post_move

    setup_test_environment()
    connection.creation.create_test_db(verbosity=0)
    print(f"loading the file: {cpu_ms(get_puzzles):.0f} ms")
    ana, luis, times = PlayerClient("Ana"), PlayerClient("Luis"), {"table": [], "puzzle": []}
    for puzzle in (each for each in get_puzzles().values() if len(each.position.hands[0]) == 5):
        code = deal(ana, luis)
        move = best_move(table(code).snapshot.state)
        times["table"].append(cpu_ms(ana.act, code, "move", move=move, ply=0))
        worst = min(puzzle.first_moves, key=puzzle.first_moves.get)
        times["puzzle"].append(cpu_ms(post_move, ana, puzzle, worst))
    connection.creation.destroy_test_db(verbosity=0)
    for name, each in times.items():
        # The first request compiles the templates.
        median, p99 = statistics.median(each[1:]), statistics.quantiles(each[1:], n=100)[98]
        print(f"{name}: {len(each)} moves, median {median:.1f} ms, 99th percentile {p99:.1f} ms")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    main()
