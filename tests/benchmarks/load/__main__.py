"""python -m tests.benchmarks.load [--on sqlite|postgres] [--runs N] [SCENARIO...]"""

import argparse
import gc
import random
import resource
import sys
from functools import partial

import uvloop

from tests.harness.backends import production_server
from tests.harness.server import Server

from . import costs, crowds, deleting, pushes, replays, seekers, tournament

SCENARIOS = {
    "cost": costs.against_bare_broadcast,
    "bytes": costs.bytes_of_a_move,
    "replay": replays.steps_and_polls,
    "idle": costs.with_idle_sockets,
    "stored": costs.with_stored_matches,
    "late": costs.late_in_a_match,
    "crowd": crowds.full_house,
    "bots": crowds.beside_strong_bots,
    "seek": seekers.rush,
    "delete": deleting.beside_a_deletion,
    "push": pushes.to_a_full_circle,
    "cup": tournament.first_round,
    "soak": crowds.soak,
}
# Rate limits as in use, and bots that wait as long as a page takes to show a play.
DEFAULTS = {"CUARENTA_RATE_LIMITS": "on", "CUARENTA_BOT_DELAY": "1"}
SETUPS = {
    "sqlite": lambda **more: Server(**DEFAULTS, **more),
    "postgres": lambda **more: production_server(**DEFAULTS, **more),
}


def run(scenario, setup):
    gc.collect()
    random.seed(40)
    return uvloop.run(scenario(setup))


def main():
    parser = argparse.ArgumentParser(description=sys.modules[__package__].__doc__)
    parser.add_argument("scenarios", nargs="*", help=f"of {', '.join(SCENARIOS)}; all but soak")
    parser.add_argument("--on", choices=SETUPS, help="one set-up instead of both")
    parser.add_argument("--runs", type=int, default=1, help="show the median of this many")
    parser.add_argument("--tables", type=int, help="in `crowd`, in place of 100 or 500")
    options = parser.parse_args()
    if unknown := set(options.scenarios) - set(SCENARIOS):
        parser.error(f"there is no scenario called {unknown.pop()}")
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (10_000, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    # A full collection in this process would be counted as the server's delay.
    gc.set_threshold(700, 10, 1_000_000)
    verdicts = []
    for name in options.scenarios or list(SCENARIOS)[:-1]:
        for setup in [options.on] if options.on else SETUPS:
            scenario = SCENARIOS[name]
            if name == "crowd":
                scenario = partial(scenario, tables=options.tables)
            runs = [run(scenario, SETUPS[setup]) for _ in range(options.runs)]
            for figures in zip(*runs, strict=True):
                ordered = sorted(figures, key=lambda figure: figure.value)
                median = ordered[len(ordered) // 2]
                spread = f"; from {ordered[0].value:.2f} to {ordered[-1].value:.2f}"
                print(f"{name:7}{setup:9}{median}{spread * (options.runs > 1)}", flush=True)
                verdicts.append(median.is_met)
    sys.exit(not all(verdicts))


main()
