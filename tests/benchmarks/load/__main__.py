"""python -m tests.benchmarks.load [--on sqlite|postgres] [SCENARIO...]"""

import argparse
import gc
import random
import resource
import sys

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


def main():
    parser = argparse.ArgumentParser(description=sys.modules[__package__].__doc__)
    parser.add_argument("scenarios", nargs="*", help=f"of {', '.join(SCENARIOS)}; all but soak")
    parser.add_argument("--on", choices=SETUPS, help="one set-up instead of both")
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
            random.seed(40)
            for figure in uvloop.run(SCENARIOS[name](SETUPS[setup])):
                print(f"{name:7}{setup:9}{figure}", flush=True)
                verdicts.append(figure.is_met)
            gc.collect()
    sys.exit(not all(verdicts))


main()
