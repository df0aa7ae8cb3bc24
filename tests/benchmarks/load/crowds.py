"""Many tables at once, at a human pace: how long the other seats wait, and what memory does."""

import asyncio
import math
import os
import random
import time
from contextlib import asynccontextmanager

from tests.harness.tabs import close_all, live_table, next_move, solo_table

from .costs import HAND, play, warm_up
from .meters import Figure, Meter, percentile_ms, resident_kib

PACE = 3
ARRIVING_AT_ONCE = 4
CROWD_SECONDS = 60
SOAK_MINUTES = 40


class Crowd:
    """Tables of four people. When a match ends, four others start a new one."""

    def __init__(self, server, pace):
        self.server, self.pace = server, pace
        self.tables, self.waits, self.played = [], [], {}

    async def seat(self, count):
        async def arrive(numbers):
            for _ in numbers:
                tabs = await live_table(self.server.port)
                # Or else they would all come to the count together.
                await play(tabs, random.randrange(HAND))
                self.tables.append(tabs)

        numbers = iter(range(count))
        await asyncio.gather(*(arrive(numbers) for _ in range(ARRIVING_AT_ONCE)))
        return self

    async def play_for(self, seconds):
        end = time.monotonic() + seconds
        await asyncio.gather(*(self._keep_playing(n, end) for n in range(len(self.tables))))

    async def _keep_playing(self, number, end):
        # The times are drawn beforehand, so a slow server is offered no less work.
        due = time.monotonic() + self.pace * random.random()
        while due < end:
            if self.tables[number][0].status == "finished":
                await self._leave(self.tables[number])
                self.tables[number] = await live_table(self.server.port)
                continue
            await asyncio.sleep(due - time.monotonic())
            self.waits += await next_move(self.tables[number])
            due += self.pace * random.uniform(2 / 3, 4 / 3)

    async def _leave(self, tabs):
        assert not any(tab.drops for tab in tabs), "A socket was dropped"
        self.played[tabs[0].code] = tabs[0].ply
        await close_all([tabs])

    async def lost(self):
        """Ends the run. The moves that were acknowledged, but are not in the log."""
        await asyncio.gather(*map(self._leave, self.tables))
        logged = self.server.python(
            "from game.tables.models import LoggedMove\n"
            f"print(LoggedMove.objects.filter(match__code__in={list(self.played)}).count())"
        )
        return abs(sum(self.played.values()) - int(logged))


async def lone_table(server, seconds):
    """Its waits. Five moves a second, for enough of them, with the server at rest in between."""
    lone = await Crowd(server, pace=0.2).seat(1)
    await lone.play_for(seconds)
    await close_all(lone.tables)
    return lone.waits


async def full_house(setup, tables=None):
    with setup() as server:
        await warm_up(server)
        alone = percentile_ms(await lone_table(server, 20), 50)
        count, most = (500, 5) if server.size > 1 else (100, 3)
        count = tables or count
        crowd, meter = await Crowd(server, PACE).seat(count), Meter(server)
        began, own = time.monotonic(), time.process_time()
        with meter.running():
            await crowd.play_for(CROWD_SECONDS)
        available = (time.monotonic() - began) * os.cpu_count()
        own = time.process_time() - own
        lost = await crowd.lost()
    median, p95, p99 = (percentile_ms(crowd.waits, percent) for percent in (50, 95, 99))
    what = (
        f"p95 at {count} tables, {p95:.1f} ms (median {median:.1f}, p99 {p99:.1f}), "
        f"over a lone table's median, {alone:.1f} ms"
    )
    return [
        Figure(what, p95 / alone, most),
        Figure(f"lost of {len(crowd.waits) // 3} moves", lost, 0),
        Figure("% of the cores for the server", 100 * meter.seconds / available, math.inf),
        Figure("% of the cores for the load generator", 100 * own / available, math.inf),
    ]


@asynccontextmanager
async def strong_bots_playing(server, count):
    """Half have two seats and half have four. Yields a list with an item for each bot's move."""
    bot_moves = []

    async def keep_playing(seats):
        while True:
            [tab] = await solo_table(server.port, level=7, seats=seats)
            try:
                while True:
                    await tab.until(lambda tab: tab.moves or tab.status == "finished")
                    if tab.status == "finished":
                        break
                    await asyncio.sleep(PACE * random.uniform(1 / 3, 5 / 3))
                    assert await tab.play(random.choice(tab.moves), tab.ply)
                    bot_moves.extend(range(seats - 1))
            finally:
                await tab.close()

    async with asyncio.TaskGroup() as group:
        players = [group.create_task(keep_playing((2, 4)[n % 2])) for n in range(count)]
        yield bot_moves
        for player in players:
            player.cancel()


async def beside_strong_bots(setup):
    with setup() as server:
        await warm_up(server)
        before = await lone_table(server, CROWD_SECONDS / 2)
        async with strong_bots_playing(server, 20) as bot_moves:
            await asyncio.sleep(10)
            bot_moves.clear()
            busy = percentile_ms(await lone_table(server, CROWD_SECONDS), 95)
        await asyncio.sleep(5)
        idle = percentile_ms(before + await lone_table(server, CROWD_SECONDS / 2), 95)
        assert "failed to choose" not in server.log, "A bot fell back on a cheaper move"
    what = (
        f"p95 beside 20 level-7 matches ({len(bot_moves) / CROWD_SECONDS:.1f} bot moves a second), "
        f"{busy:.1f} ms, over an idle server's, {idle:.1f} ms"
    )
    return [Figure(what, busy / idle, 2)]


async def soak(setup):
    with setup() as server:
        crowd, sizes = await Crowd(server, PACE).seat(100), []
        for _ in range(SOAK_MINUTES):
            await crowd.play_for(60)
            sizes.append(resident_kib(server) / 1024)
        lost = await crowd.lost()
    what = f"memory at the end, over that of 20 minutes before; MiB: {[*map(round, sizes)]}"
    played = f"lost of {len(crowd.waits) // 3} moves in {len(crowd.played)} matches"
    return [Figure(what, sizes[-1] / sizes[-21], 1.02), Figure(played, lost, 0)]
