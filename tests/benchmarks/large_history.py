"""python -m tests.benchmarks.large_history [postgres]: every page with ten times the data.

Exits with 1 if a page's queries grow, or if a page other than the download takes twice as long.
"""

import asyncio
import json
import sys
import time

from tests.benchmarks.load.crowds import Crowd, lone_table
from tests.benchmarks.load.meters import percentile_ms
from tests.harness.backends import production_server
from tests.harness.http_client import Visitor
from tests.harness.server import Server
from tests.harness.tabs import close_all

USUAL = {"matches": 500, "members": 10, "days": 110}
ROUNDS = 9
DOWNLOAD = "/me/data.json"
FILL = """
import json
from tests.harness.history import *
store_history(**{})
print(json.dumps([signed(PLAYER_ID), count_queries()]))
"""


async def timed(visitor, path):
    began = time.perf_counter()
    assert (await visitor.get(path)).status < 400, path
    return time.perf_counter() - began


async def compare(visitors, path):
    """Each site's first time, and its best. They take turns, so that noise falls on both alike."""
    rounds = [[await timed(each, path) for each in visitors] for _ in range(ROUNDS)]
    return rounds[0], list(map(min, zip(*rounds, strict=True)))


async def download_beside_a_table(server, visitor):
    alone = percentile_ms(await lone_table(server, 5), 95)
    table = await Crowd(server, pace=0.2).seat(1)
    download = asyncio.create_task(timed(visitor, DOWNLOAD))
    while not download.done():
        await table.play_for(1)
    await close_all(table.tables)
    print(
        f"The download took {download.result():.1f} s. Beside it a table's p95 wait was "
        f"{percentile_ms(table.waits, 95):.0f} ms, and alone {alone:.0f} ms"
    )


async def main():
    setup = production_server if "postgres" in sys.argv else Server
    with setup() as usual, setup() as large:
        visitors, queries, misses = [], [], 0
        for server, factor in ((usual, 1), (large, 10)):
            sizes = {name: size * factor for name, size in USUAL.items()}
            cookie, counts = json.loads(server.python(FILL.format(sizes)))
            visitors.append(visitor := Visitor(server.port, "es"))
            visitor.cookies["guest"] = cookie
            queries.append(counts)
        for path in [each for each in queries[0] if each in queries[1] and each != DOWNLOAD]:
            (_, first), (short, long) = await compare(visitors, path)
            few, many = (each[path] for each in queries)
            misses += (is_missed := many > few or long > 2 * short)
            print(
                f"{long / short:5.2f} ({1000 * short:5.1f} ms, {1000 * long:5.1f} ms; at first "
                f"{1000 * first:4.0f} ms) queries {few:2}, {many:2}  {path}{'  MISSED' * is_missed}"
            )
        print("The download's queries:", *(each[DOWNLOAD] for each in queries))
        visitors[1].answer_seconds = 120
        await download_beside_a_table(large, visitors[1])
    sys.exit(bool(misses))


asyncio.run(main())
