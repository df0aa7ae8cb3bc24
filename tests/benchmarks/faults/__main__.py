"""python -m tests.benchmarks.faults [--on sqlite|postgres] [--faults N] [--seed N] [--log FILE]"""

import argparse
import asyncio
import random
import signal
import sys
import tempfile
import time
from collections import Counter

import uvloop

from tests.harness.tabs import close_all

from .backups import Backups
from .checks import find_problems
from .deployment import enter_mount_namespace, running_site
from .faults import WEIGHTS, Faults, plan
from .players import Players


async def run(server, names, backup_folder):
    async with asyncio.TaskGroup() as task_group:
        players = Players(server.port, task_group)
        backups = Backups(server, players, backup_folder)
        faults = Faults(server, players, backups)
        await players.start()
        started, during_backup = time.monotonic(), 0
        for number, name in enumerate(names, 1):
            await asyncio.sleep(random.uniform(0, 0.5))
            during_backup += backups.is_running
            async with asyncio.timeout(180):
                await getattr(faults, name)()
            await players.wait_for_move()
            seconds, moves = time.monotonic() - started, len(players.acknowledged)
            print(f"{number:4} {name:26}{seconds:6.0f} s {moves:6} moves", flush=True)
        await backups.wait()
        await players.finish()
    # Time for the slowest way in which a page catches up.
    await asyncio.sleep(6)
    problems = await find_problems(server, players)
    await close_all([players.tabs])
    problems += backups.check()

    kinds = ", ".join(f"{count} {name}" for name, count in sorted(Counter(names).items()))
    print(
        f"{len(names)} faults, {seconds / len(names):.1f} s each: {kinds}\n"
        f"{len(players.tables)} matches and {len(players.rated_tables)} rated ones, "
        f"{len(players.acknowledged)} acknowledged moves ({moves} during the faults), "
        f"{players.unacknowledged} refused or unanswered, "
        f"{sum(tab.drops for tab in players.tabs)} sockets dropped or refused\n"
        f"{faults.full_disks} full disks, of which {faults.full_disks_with_failed_write} "
        f"made a write of the server fail\n"
        f"{backups.started} backups started, {during_backup} further faults during them, "
        f"{len(backups.made)} backup files checked by restoring (with the server's own)"
    )
    return problems


def main():
    parser = argparse.ArgumentParser(description=sys.modules[__package__].__doc__)
    parser.add_argument("--on", choices=WEIGHTS, help="the database; both by default")
    parser.add_argument("--faults", type=int, default=100, help="on each database; 12 or more")
    parser.add_argument("--seed", type=int, default=40, help="of the order of the faults")
    parser.add_argument("--log", type=argparse.FileType("w"), help="keeps the server's log")
    options = parser.parse_args()
    if options.faults < 12:
        parser.error("--faults must be 12 or more, to have one of each kind")
    enter_mount_namespace()
    # Exit normally, so that the servers are stopped.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    failed = False
    for database in [options.on] if options.on else WEIGHTS:
        print(f"On {database}:", flush=True)
        random.seed(options.seed)
        with running_site(database) as server, tempfile.TemporaryDirectory() as backup_folder:
            try:
                problems = uvloop.run(run(server, plan(database, options.faults), backup_folder))
            finally:
                if options.log:
                    print(server.log, file=options.log, flush=True)
        print("\n".join(problems) or "Nothing was lost.", flush=True)
        failed |= bool(problems)
    sys.exit(failed)


main()
