"""python -m tests.benchmarks.faults [--faults N] [--seed N]"""

import argparse
import asyncio
import random
import sys
from collections import Counter
from itertools import cycle, islice

import uvloop

from tests.harness.backends import production_server
from tests.harness.tabs import close_all

from .checks import problems_in
from .harms import FAULTS
from .party import Party


async def run(server, count):
    # Slow enough for the long matches to outlast the faults.
    party = Party(server.port, think=count / 200)
    await party.open_tables()
    await party.sign_strangers_up()
    plan = list(islice(cycle(FAULTS), count))
    random.shuffle(plan)
    async with asyncio.TaskGroup() as group:
        players = [group.create_task(party.play(tab)) for tab in party.tabs]
        for number, account in enumerate(party.strangers):
            players.append(group.create_task(party.seek_and_play(account, 2 + number % 2 * 2)))
        for number, fault in enumerate(plan, 1):
            await asyncio.sleep(random.uniform(0.2, 2))
            assert party.in_play(), "Every match ended before the faults did"
            await fault(server, party)
            print(f"{number:4} {fault.__name__:24}{len(party.acknowledged)} moves", flush=True)
        party.think, party.is_seeking = 0, False
        during = len(party.acknowledged)
        _, stuck = await asyncio.wait(players, timeout=180)
        for player in stuck:
            player.cancel()
    # Time for the slowest way in which a page catches up.
    await asyncio.sleep(6)
    problems = await problems_in(server, party)
    await close_all([party.tabs])

    kinds = Counter(fault.__name__ for fault in plan)
    print(f"{count} faults: {', '.join(f'{n} {kind}' for kind, n in sorted(kinds.items()))}")
    print(
        f"{len(party.tables)} matches and {len(party.paired)} rated ones, "
        f"{len(party.acknowledged)} acknowledged moves ({during} during the faults), "
        f"{party.unacknowledged} refused or unanswered, "
        f"{sum(tab.drops for tab in party.tabs)} sockets dropped or refused"
    )
    return problems


def main():
    parser = argparse.ArgumentParser(description=sys.modules[__package__].__doc__)
    parser.add_argument("--faults", type=int, default=126)
    parser.add_argument("--seed", type=int, default=40, help="of the order of the faults")
    parser.add_argument("--log", type=argparse.FileType("w"), help="keeps the server's log")
    options = parser.parse_args()
    random.seed(options.seed)
    with production_server(CUARENTA_BOT_DELAY="0.3", CUARENTA_RATE_LIMITS="on") as server:
        try:
            problems = uvloop.run(run(server, options.faults))
        finally:
            if options.log:
                options.log.write(server.log)
    print("\n".join(problems) or "Nothing was lost.")
    sys.exit(bool(problems))


main()
