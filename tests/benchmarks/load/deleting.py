"""A player with a long history deletes it, while another table plays."""

import asyncio
import time

from tests.harness.http_client import Visitor
from tests.harness.tabs import close_all

from .crowds import Crowd, lone_table
from .meters import Figure, percentile_ms

MATCHES = 2000
HISTORY = f"""
from tests.benchmarks.load.archive import store_copies
from tests.harness.factories import *
from tests.replays.matches import finished
finished(ana := PlayerClient("Ana"), PlayerClient("Luis"))
store_copies({MATCHES})
from game.tables.models import Seat
Seat.objects.filter(number=0).update(player=ana.id)
Match.objects.filter(code__regex="[02468]$").update(kind="solo")
Seat.objects.filter(number=1, match__kind="solo").update(player=None, level=1)
print(signed(ana.id))
"""
GONE = """
import time
while Player.objects.filter(leaving=True).exists():
    time.sleep(1)
print(Seat.objects.filter(name="Ana").count())
"""


async def beside_a_deletion(setup):
    with setup() as server:
        leaver = Visitor(server.port)
        leaver.cookies["guest"] = server.python(HISTORY).split()[-1]
        quiet = await lone_table(server, 10)
        table, began = await Crowd(server, pace=0.2).seat(1), time.monotonic()
        playing = asyncio.create_task(table.play_for(20))
        await leaver.post("/me/delete/", confirm="on")
        await playing
        left = int(await asyncio.to_thread(server.python, GONE))
        await close_all(table.tables)
    p95, base = percentile_ms(table.waits, 95), percentile_ms(quiet, 95)
    return [
        Figure(
            f"the longest wait in seconds (p95 {p95:.0f} ms, {base:.0f} ms before)",
            max(table.waits),
            1,
        ),
        Figure(f"matches left of {MATCHES}, after {time.monotonic() - began:.0f} s", left, 0),
    ]
