"""python -m tests.benchmarks.large_history [postgres]: every page, at a usual size and ten times it.

Exits with 1 if a page's queries grow, or if a page other than the download takes twice as long.
"""

import asyncio
import json
import sys
import time

from tests.harness.backends import production_server
from tests.harness.http_client import Visitor
from tests.harness.server import Server

USUAL = {"matches": 500, "members": 10, "days": 110}
ROUNDS = 15
DOWNLOAD = "/me/data.json"
FILL = """
import json
from tests.harness.history import *
store_history(**{})
print(json.dumps([signed(PLAYER_ID), count_queries()]))
"""


async def best_seconds(visitors, path):
    """The two sites take turns, so that noise falls on both alike."""
    times = [[] for _ in visitors]
    for _ in range(2 if path == DOWNLOAD else ROUNDS):
        for visitor, seconds in zip(visitors, times, strict=True):
            began = time.perf_counter()
            assert (await visitor.get(path)).status < 400, path
            seconds.append(time.perf_counter() - began)
    return list(map(min, times))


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
        for path in [each for each in queries[0] if each in queries[1]]:
            short, long = await best_seconds(visitors, path)
            few, many = (each[path] for each in queries)
            is_missed = path != DOWNLOAD and (many > few or long > 2 * short)
            misses += is_missed
            print(
                f"{long / short:5.2f} ({1000 * short:5.1f} ms, {1000 * long:6.1f} ms) "
                f"queries {few:2}, {many:2}  {path}{'  MISSED' * is_missed}"
            )
    sys.exit(bool(misses))


asyncio.run(main())
