"""The players. Each knows only what their own page shows, and tries again as a person would."""

import asyncio
import random
from contextlib import suppress

from tests.harness.tabs import Tab, live_table, solo_table
from tests.harness.wire import FAILURES

STRANGERS = 8


class Party:
    def __init__(self, port, think):
        self.port, self.think = port, think
        self.tables, self.acknowledged, self.unacknowledged = [], [], 0
        self.paired, self.is_seeking = {}, True

    @property
    def tabs(self):
        return [tab for tabs in (*self.tables, *self.paired.values()) for tab in tabs]

    def in_play(self):
        return [tab for tab in self.tabs if tab.status == "playing"]

    async def open_tables(self):
        """The short matches end among the faults, and the long ones after them."""
        for chicas in (1, 2, 3):
            rules = {"chicas_to_win": chicas}
            self.tables += [
                await live_table(self.port, **rules),
                await live_table(self.port, people=2, seats=2, clock=15, **rules),
                await live_table(self.port, people=2, seats=4, **rules),
                await solo_table(self.port, level=7, **rules),
            ]

    async def sign_strangers_up(self):
        self.strangers = [Tab(self.port) for _ in range(STRANGERS)]
        for tab in self.strangers:
            await tab.post("/account/new/", username=f"u{tab.id}", password="tres tristes tigres")

    async def seek_and_play(self, account, seats):
        """Rated matches, one after the other, for as long as the faults go on."""
        while self.is_seeking:
            tab = Tab(self.port)
            tab.cookies = account.cookies
            # A page that answers 503 has no table to read.
            with suppress(*FAILURES, AttributeError):
                reply = await tab.get("/seek/")
                path = reply.headers.get("location", "")
                if path.startswith("/t/") and path not in account.heard:
                    await tab.open(path)
                    account.heard[path] = True
                    self.paired.setdefault(tab.code, []).append(tab)
                    await self.play(tab)
                elif 'id="wait"' not in reply.text:
                    await tab.post("/seek/", name=account.id, seats=seats, rated="on")
            if not tab.status:
                tab.hang_up()
            await asyncio.sleep(1)

    async def play(self, tab):
        while tab.status != "finished":
            await tab.until(lambda tab: tab.moves or tab.status == "finished", None)
            # Strangers are quick, so that many of their matches begin and end among the faults.
            think = self.think / 5 if tab.code in self.paired else self.think
            await asyncio.sleep(think * random.uniform(0.2, 1.2))
            if tab.moves and not await self.send(tab, random.choice(tab.moves), tab.ply):
                await asyncio.sleep(0.5)

    async def send(self, tab, move, ply):
        if reply := await tab.play(move, ply):
            self.acknowledged.append((tab.code, ply, move))
        else:
            self.unacknowledged += 1
        return reply
