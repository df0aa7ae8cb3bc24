"""The players. Each knows only what their own page shows, and tries again as a person would."""

import asyncio
import random
from contextlib import suppress

from tests.harness.http_client import FAILURES
from tests.harness.tabs import Tab, close_all

STRANGERS = 8
THINK_SECONDS = 1.0
# Each kind of table: its number of people, the address of its form, and the form's fields.
TABLES = [
    (4, "/invite/", {"seats": 4}),
    (2, "/invite/", {"seats": 2, "clock": 15}),
    (2, "/invite/", {"seats": 4}),
    (1, "/play/", {"level": 7}),
]
# A 503 response has no redirect (KeyError) and no table to read (AttributeError).
PAGE_FAILURES = (*FAILURES, KeyError, AttributeError)


class Players:
    def __init__(self, port, task_group):
        self.port, self.task_group = port, task_group
        self.tables, self.rated_tables, self.closed_tabs = [], {}, set()
        self.acknowledged, self.unacknowledged = [], 0
        #: While True, a new match replaces each one that ends.
        self.keep_playing = True
        self._tasks = []

    @property
    def tabs(self):
        return [tab for tabs in (*self.tables, *self.rated_tables.values()) for tab in tabs]

    def playing_tabs(self):
        return [tab for tab in self.tabs if tab.status == "playing"]

    async def start(self):
        accounts = [Tab(self.port) for _ in range(STRANGERS)]
        for tab in accounts:
            await tab.post("/account/new/", username=f"u{tab.id}", password="tres tristes tigres")
        loops = [self._play_rated(tab, 2 + number % 2 * 2) for number, tab in enumerate(accounts)]
        for chicas in (1, 2, 3):
            for people, path, form in TABLES:
                loops.append(self._play_friendly(people, path, form | {"chicas_to_win": chicas}))
        self._tasks = [self.task_group.create_task(loop) for loop in loops]
        async with asyncio.timeout(60):
            while len(self.tables) < 3 * len(TABLES):
                await asyncio.sleep(0.1)

    async def finish(self):
        """Plays the open matches to their ends, without pauses."""
        self.keep_playing = False
        unfinished, before = self._tasks, None
        # A busy machine is slow, so give up only when no match has moved for a while.
        while unfinished and before != (before := sum(tab.ply for tab in self.tabs)):
            _, unfinished = await asyncio.wait(unfinished, timeout=20)
            playing = {tab.code for tab in self.playing_tabs()}
            print(f"Matches still being played: {len(playing)}", flush=True)
        for task in unfinished:
            task.cancel()

    async def wait_for_move(self):
        """Waits until the server acknowledges a move, which shows that it has recovered."""
        count = len(self.acknowledged)
        async with asyncio.timeout(60):
            while len(self.acknowledged) == count:
                await asyncio.sleep(0.02)

    def move_now(self, tables=6, copies=1):
        """Makes some players move at once. Returns a task, which the caller need not wait for."""

        async def move():
            while not (movers := [tab for tab in self.playing_tabs() if tab.moves]):
                await asyncio.sleep(0.01)
            movers = random.sample(movers, min(tables, len(movers))) * copies
            await asyncio.gather(*(self._send(t, random.choice(t.moves), t.ply) for t in movers))

        return self.task_group.create_task(move())

    async def _play_friendly(self, people, path, form):
        while self.keep_playing:
            tabs = [Tab(self.port, ("es", "en")[number % 2]) for number in range(people)]
            try:
                await self._open_table(tabs, path, form)
            except PAGE_FAILURES:
                await close_all([tabs])
                await asyncio.sleep(1)
                continue
            self.tables.append(tabs)
            await asyncio.gather(*map(self._play, tabs))

    async def _open_table(self, tabs, form_path, form):
        host, *guests = tabs
        path = (await host.post(form_path, name=host.id, **form)).headers["location"]
        for tab in guests:
            if (await tab.post(f"{path}join/", name=tab.id)).status >= 400:
                raise ConnectionError("The player could not join.")
        for tab in tabs:
            await tab.open(path)
            await tab.until(lambda tab: tab.socket, 10)
        if guests:
            await host.post(f"{path}start/")
        for tab in tabs:
            await tab.until(lambda tab: tab.status != "waiting", 10)

    async def _play_rated(self, account, seats):
        visited = set()
        while self.keep_playing:
            tab = Tab(self.port)
            tab.cookies = account.cookies
            with suppress(*PAGE_FAILURES):
                reply = await tab.get("/seek/")
                path = reply.headers.get("location", "")
                if path.startswith("/t/") and path not in visited:
                    await tab.open(path)
                    visited.add(path)
                    self.rated_tables.setdefault(tab.code, []).append(tab)
                    await self._play(tab)
                elif 'id="wait"' not in reply.text:
                    await tab.post("/seek/", name=account.id, seats=seats, rated="on")
            if not tab.status:
                tab.hang_up()
            await asyncio.sleep(1)

    async def _play(self, tab):
        while tab.status != "finished":
            await tab.until(lambda tab: tab.moves or tab.status == "finished", None)
            if self.keep_playing:
                await asyncio.sleep(THINK_SECONDS * random.uniform(0.2, 1.2))
            if tab.moves and not await self._send(tab, random.choice(tab.moves), tab.ply):
                await asyncio.sleep(0.5)
        if self.keep_playing:
            # Otherwise a long run would collect hundreds of sockets.
            self.closed_tabs.add(tab)
            await tab.close()

    async def _send(self, tab, move, ply):
        if reply := await tab.play(move, ply):
            self.acknowledged.append((tab.code, ply, move))
        else:
            self.unacknowledged += 1
        return reply
