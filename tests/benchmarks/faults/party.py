"""The players. Each knows only what their own page shows, and tries again as a person would."""

import asyncio
import random

from tests.harness.tabs import live_table, solo_table


class Party:
    def __init__(self, port, think):
        self.port, self.think = port, think
        self.tables, self.acknowledged, self.unacknowledged = [], [], 0

    @property
    def tabs(self):
        return [tab for tabs in self.tables for tab in tabs]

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

    async def play(self, tab):
        while tab.status != "finished":
            await tab.until(lambda tab: tab.moves or tab.status == "finished", None)
            await asyncio.sleep(self.think * random.uniform(0.2, 1.2))
            if tab.moves and not await self.send(tab, random.choice(tab.moves), tab.ply):
                await asyncio.sleep(0.5)

    async def send(self, tab, move, ply):
        if reply := await tab.play(move, ply):
            self.acknowledged.append((tab.code, ply, move))
        else:
            self.unacknowledged += 1
        return reply
