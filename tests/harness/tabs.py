"""Players who speak to a real server as static/js/table/connection.js and main.js do."""

import asyncio
import random
import re
import secrets
import time
from contextlib import suppress

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from tests.harness.http_client import FAILURES, Visitor

ROOT = re.compile(r'data-status="(\w+)" data-ply="(\d+)" data-version="(\d+)"')
MOVE = re.compile(r'name="move" value="([^"]+)"')
HEARTBEAT, ANSWER, POLL, LONGEST_RETRY, MOVE_TIMEOUT = 10, 4, 1.5, 15, 0.5


class CountingConnection(ClientConnection):
    bytes_on_wire = 0

    def data_received(self, data):
        self.bytes_on_wire += len(data)
        super().data_received(data)


class Tab(Visitor):
    """One open table page. `heard[ply]` is when its socket first brought that ply."""

    def __init__(self, port, language="es"):
        super().__init__(port, language)
        self.id, self.changed = secrets.token_hex(5), asyncio.Event()
        self.status, self.ply, self.version, self.moves, self.size = "", 0, -1, [], 0
        self.socket = self._listening = self._polling = None
        self.heard, self.drops, self.last_answer = {}, 0, None

    async def open(self, path):
        self.path, self.code = path, path.split("/")[2]
        self.receive((await self.get(path)).text)
        self._listening = asyncio.create_task(self._stay_connected())

    async def close(self):
        tasks = [task for task in (self._listening, self._polling) if task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self.hang_up()

    def receive(self, html):
        status, ply, version = ROOT.search(html).groups()
        if int(version) > self.version:
            self.status, self.ply, self.version = status, int(ply), int(version)
            self.moves, self.size = MOVE.findall(html), len(html.encode())
            self.changed.set()
        return int(ply)

    async def until(self, condition, seconds=30):
        async with asyncio.timeout(seconds):
            while not condition(self):
                self.changed.clear()
                await self.changed.wait()

    async def play(self, move, ply):
        """The reply if the move was acknowledged, and None if it was refused or went unanswered."""
        form = {"move": move, "ply": ply, "since": self.ply, "version": self.version}
        headers = {"Prefer": "return=minimal"} if self.socket else {}
        self.last_answer = None
        with suppress(*FAILURES):
            reply = await self.post(f"{self.path}move/", htmx=True, headers=headers, **form)
            self.last_answer = reply
            assert reply.status in (200, 204, 429, 503), f"A move was answered with {reply.status}"
            if reply.status == 204:
                await self._expect_move(ply)
                return reply
            if reply.status == 200:
                self.receive(reply.text)
                return None if "table:refused" in reply.headers.get("hx-trigger", "") else reply
        await self.poll()
        return None

    async def _expect_move(self, ply):
        try:
            await self.until(lambda tab: tab.ply > ply, MOVE_TIMEOUT)
        except TimeoutError:
            await self.poll()

    async def poll(self):
        with suppress(*FAILURES):
            reply = await self.get(f"{self.path}?version={self.version}&since={self.ply}", True)
            if reply.status == 200:
                self.receive(reply.text)

    def connect(self, **options):
        url = f"ws://127.0.0.1:{self.port}/ws{self.path}?since={self.ply}"
        options = {"ping_interval": None, "open_timeout": ANSWER, "close_timeout": 1} | options
        return connect(
            url,
            additional_headers=self.headers(),
            proxy=None,
            create_connection=CountingConnection,
            **options,
        )

    async def _stay_connected(self):
        retry = 0.5
        while True:
            with suppress(*FAILURES, WebSocketException):
                async with self.connect() as socket:
                    await self._listen(socket)
            retry = 0.5 if self.socket else min(retry * 2, LONGEST_RETRY)
            self.socket, self.drops = None, self.drops + 1
            self._polling = self._polling or asyncio.create_task(self._keep_polling())
            await asyncio.sleep(retry * (0.5 + random.random()))

    async def _listen(self, socket):
        patience = ANSWER
        while True:
            try:
                async with asyncio.timeout(patience):
                    frame = await socket.recv()
            except TimeoutError:
                if patience == ANSWER:
                    raise
                await socket.send("ping")
                patience = ANSWER
                continue
            if not frame.startswith("<!--"):
                self.heard.setdefault(self.receive(frame), time.perf_counter())
            self.socket, patience = socket, HEARTBEAT
            self.changed.set()

    async def _keep_polling(self):
        while not self.socket:
            await self.poll()
            await asyncio.sleep(POLL)
        self._polling = None


async def live_table(port, people=4, seats=4, **form):
    """The tabs of a match that friends have just started. Bots take the spare seats."""
    tabs = [Tab(port, ("es", "en")[number % 2]) for number in range(people)]
    # No two have the same name, which would flatter the server's caches.
    path = (await tabs[0].post("/invite/", name=tabs[0].id, seats=seats, **form)).headers[
        "location"
    ]
    for tab in tabs[1:]:
        await tab.post(f"{path}join/", name=tab.id)
    for tab in tabs:
        await tab.open(path)
        await tab.until(lambda tab: tab.socket)
    await tabs[0].post(f"{path}start/")
    for tab in tabs:
        await tab.until(lambda tab: tab.status != "waiting")
    return tabs


async def solo_table(port, **form):
    tab = Tab(port)
    await tab.open((await tab.post("/play/", **form)).headers["location"])
    await tab.until(lambda tab: tab.socket)
    return [tab]


async def next_move(tabs, choose=random.choice, seconds=30):
    """Makes a move at a table of people. Returns how long each other seat waited for it."""
    mover = next(tab for tab in tabs if tab.moves)
    ply, sent = mover.ply, time.perf_counter()
    assert await mover.play(choose(mover.moves), ply), f"Not acknowledged: {mover.last_answer}"
    others = [tab for tab in tabs if tab is not mover]
    for tab in others:
        await tab.until(lambda tab: ply + 1 in tab.heard, seconds)
    return [tab.heard[ply + 1] - sent for tab in others]


async def close_all(tables):
    await asyncio.gather(*(tab.close() for tabs in tables for tab in tabs))
