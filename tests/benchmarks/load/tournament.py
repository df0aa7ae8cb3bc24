"""128 pairs start a round at once and play it out, while 200 people watch the bracket."""

import asyncio
import json
import math
import random
import re
import time
from contextlib import suppress

from tests.harness.http_client import FAILURES, Visitor
from tests.harness.tabs import Tab, close_all

from .crowds import PACE
from .meters import Figure, Meter, percentile_ms

PAIRS, WATCHERS = 128, 200
# How often the page of a tournament of this size polls.
POLL_SECONDS = 5
STAMP = re.compile(r'name="stamp" value="([^"]+)"')
DECIDED = re.compile(r'<a id="game-(\d+)"[^>]*>\s*<span class="(?:won|lost)"')


class Round:
    def __init__(self, server):
        self.server, self.organiser = server, Visitor(server.port)
        self.starts, self.ended, self.tables = [], {}, {}
        self.acknowledged = self.repeated_taps = self.repeated_moves = 0

    async def draw(self):
        names = "\n".join(f"Ana {n} y Luis {n}" for n in range(PAIRS))
        made = await self.organiser.post("/tournaments/", title="Copa", entrants=names)
        self.path, self.pairs = made.headers["location"], {}
        keys = (
            "from game.tournaments.models import *; print(*(e.key for e in Entrant.objects.all()))"
        )
        for number, key in enumerate(self.server.python(keys).split(), 1):
            self.pairs[number] = [Tab(self.server.port, language) for language in ("es", "en")]
            for position, tab in enumerate(self.pairs[number]):
                name = f"Jugador {number}.{position}"
                joined = await tab.post(f"{self.path}join/{key}/", position=position, name=name)
                assert joined.status == 302, joined.status
        await self.organiser.post(f"{self.path}start/")
        return await self.games()

    async def games(self):
        state = json.loads((await self.organiser.get(f"{self.path}state.json")).text)
        return [game for game in state["games"] if game["round"] == 1]

    async def sit(self, game, tab):
        """Whoever is told that the server is busy, or gets no answer, taps again."""
        for _ in range(30):
            with suppress(*FAILURES, AttributeError):
                reply = await tab.post(f"{self.path}games/{game}/play/")
                assert reply.status in (302, 503), reply.status
                if reply.status == 302:
                    return await tab.open(reply.headers["location"])
            self.repeated_taps += 1
            await asyncio.sleep(2)
        raise AssertionError("A player never reached the table")

    async def play(self, game, tab, began):
        await self.sit(game, tab)
        self.tables.setdefault(game, set()).add(tab.code)
        await tab.until(lambda tab: tab.status != "waiting", 300)
        self.starts.append(time.monotonic() - began)
        while tab.status != "finished":
            if tab.moves:
                await asyncio.sleep(PACE * random.uniform(2 / 3, 4 / 3))
                is_played = tab.moves and await tab.play(random.choice(tab.moves), tab.ply)
                self.acknowledged += bool(is_played)
                self.repeated_moves += not is_played
            await tab.until(lambda tab: tab.moves or tab.status == "finished", 300)
        self.ended.setdefault(game, time.monotonic())
        await tab.close()

    async def watch(self, language, seen):
        """Polls as the page does. `seen` gets the time when each game first shows its winner."""
        watcher, stamp = Visitor(self.server.port, language), ""
        await asyncio.sleep(POLL_SECONDS * random.random())
        # Someone who is told that the server is busy loads the page again.
        page = ""
        while f"every {POLL_SECONDS}s" not in page:
            with suppress(*FAILURES):
                page = (await watcher.get(self.path)).text
            await asyncio.sleep(1)
        try:
            while True:
                with suppress(*FAILURES):
                    reply = await watcher.get(f"{self.path}?stamp={stamp}", htmx=True)
                    if reply.status == 200:
                        stamp = STAMP.search(reply.text)[1]
                        for game in DECIDED.findall(reply.text):
                            seen.setdefault(int(game), time.monotonic())
                await asyncio.sleep(POLL_SECONDS)
        finally:
            watcher.hang_up()

    async def lost(self):
        """Acknowledged moves that are not in the log, and games that differ from their table."""
        stored = self.server.python(
            "import json; from game.tables.models import *\n"
            "ends = {m.code: [m.winner, m.scores] for m in Match.objects.all()}\n"
            "print(json.dumps([LoggedMove.objects.count(), ends]))"
        )
        logged, ends = json.loads(stored)
        wrong = abs(len(ends) - PAIRS // 2)
        for game in await self.games():
            [(side, scores)] = (ends[code] for code in self.tables[game["id"]])
            wrong += (game["winner"], game["scores"]) != (game["entrants"][side], [scores])
        return max(self.acknowledged - logged, 0) + wrong


async def first_round(setup):
    with setup() as server:
        round, meter, screens = Round(server), Meter(server), [{} for _ in range(WATCHERS)]
        games = await round.draw()
        watching = [
            asyncio.create_task(round.watch(("es", "en")[number % 2], seen))
            for number, seen in enumerate(screens)
        ]
        await asyncio.sleep(2 * POLL_SECONDS)
        began = time.monotonic()
        seats = [
            (g["id"], tab) for g in games for each in g["entrants"] for tab in round.pairs[each]
        ]
        with meter.running():
            playing = asyncio.gather(*(round.play(game, tab, began) for game, tab in seats))
            with (start := Meter(server)).running():
                while len(round.starts) < len(seats) and not playing.done():
                    await asyncio.sleep(0.1)
            await playing
        took = time.monotonic() - began
        await asyncio.sleep(3 * POLL_SECONDS)
        for task in watching:
            if task.done():
                # A watcher never stops by itself, so this raises its error.
                task.result()
            task.cancel()
        await close_all(round.pairs.values())
        lost = await round.lost()
        assert "Traceback" not in server.log, server.log[-3000:]
    delays = [max(at - round.ended[game], 0) for seen in screens for game, at in seen.items()]
    return [
        Figure(f"lost of {round.acknowledged} moves and {len(games)} results", lost, 0),
        Figure(f"results unseen by {WATCHERS} watchers", WATCHERS * len(games) - len(delays), 0),
        Figure("seconds until the last table had begun", max(round.starts), math.inf),
        Figure("seconds of the server's CPU until then", start.seconds, math.inf),
        Figure("taps on Play online that had to be repeated", round.repeated_taps, math.inf),
        Figure(
            "p95 seconds from a match's end to a screen", percentile_ms(delays, 95) / 1000, math.inf
        ),
        Figure("moves that had to be repeated", round.repeated_moves, math.inf),
        Figure(f"cores that the server used over {took:.0f} s", meter.seconds / took, math.inf),
    ]
