"""A thousand people tap "Play a person" within a minute."""

import asyncio
import json
import random
import time
from contextlib import suppress

from websockets.asyncio.client import connect

from tests.harness.http_client import Visitor

from .meters import Figure, percentile_ms

SEEKERS, SECONDS, POLL = 1000, 60, 3
SEATS = """
import json
from game.tables.models import Seat
print(json.dumps(list(Seat.objects.exclude(player=None).values_list("name", "match__code"))))
"""


async def find_a_table(visitor, **form):
    """As the waiting page does: it asks when its socket says so, and every few seconds."""
    await visitor.post("/seek/", **form)
    if path := (await visitor.get("/seek/")).headers.get("location"):
        return path
    address = f"ws://127.0.0.1:{visitor.port}/ws/me/"
    async with connect(address, additional_headers=visitor.headers(), proxy=None) as socket:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(socket.recv(), POLL)
            if path := (await visitor.get("/seek/", True)).headers.get("hx-redirect"):
                return path


async def rush(setup):
    async def seeker(number, delay):
        await asyncio.sleep(delay)
        visitor, arrived = Visitor(server.port, ("es", "en")[number % 2]), time.perf_counter()
        # Two in five want four seats.
        path = await find_a_table(visitor, name=f"n{number}", seats=4 if number % 5 < 2 else 2)
        seated = time.perf_counter()
        await visitor.get(path)
        visitor.hang_up()
        return path.split("/")[2], arrived, seated

    with setup() as server:
        delays = (random.uniform(0, SECONDS) for _ in range(SEEKERS))
        async with asyncio.timeout(3 * SECONDS):
            found = await asyncio.gather(*(seeker(*each) for each in enumerate(delays)))
        stored = sorted(map(tuple, json.loads(server.python(SEATS))))
    told = sorted((f"n{number}", code) for number, (code, *_) in enumerate(found))
    complete = {code: max(at for other, at, _ in found if other == code) for code, *_ in found}
    waits = [seated - complete[code] for code, _, seated in found]
    wrong = len(set(stored) ^ set(told)) + len(stored) - len(set(stored))
    p95, median = percentile_ms(waits, 95) / 1000, percentile_ms(waits, 50)
    return [
        Figure(f"of {SEEKERS} seekers, those not seated exactly once", wrong, 0),
        Figure(f"p95 seconds from the last rival's arrival (median {median:.0f} ms)", p95, 2),
    ]
