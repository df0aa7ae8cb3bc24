"""The CPU that a move costs. What is compared takes turns, so that noise falls on both alike."""

import asyncio
import secrets
from statistics import mean

from tests.harness.tabs import close_all, live_table, next_move

from .bare import BareServer
from .meters import Figure, Meter, resident_kib

ROUNDS = 25
# Every round plays one whole hand, so that each has the same share of deals and counts.
HAND = 40
BROADCASTS = 1000
IDLE_SOCKETS = 2000
STORED_MATCHES = 100_000


async def play(tabs, moves):
    """That many moves, one after the other, or to the end. Returns the size of each table sent."""
    sizes = []
    while len(sizes) < moves and tabs[0].status == "playing":
        await next_move(tabs)
        sizes += [sum(tab.size for tab in tabs) / len(tabs)]
    return sizes


async def measure_hand(server, meter, after=0, **rules):
    tabs = await live_table(server.port, **rules)
    await play(tabs, after)
    with meter.running():
        sizes = await play(tabs, HAND)
    meter.count += len(sizes)
    await close_all([tabs])
    return sizes


async def warm_up(server):
    for _ in range(5):
        await measure_hand(server, Meter(server))


async def against_bare_broadcast(setup):
    with setup() as server:
        async with BareServer() as bare:
            await warm_up(server)
            moves, broadcasts, sizes = Meter(server), Meter(bare), []
            for _ in range(ROUNDS):
                sizes += await measure_hand(server, moves)
                size = round(sum(sizes) / len(sizes))
                with broadcasts.running():
                    for _ in range(BROADCASTS):
                        await bare.broadcast(size)
                broadcasts.count += BROADCASTS
    what = f"a move's CPU, {moves.ms:.2f} ms, over a broadcast of {size} B, {broadcasts.ms:.3f} ms"
    return [Figure(what, moves.ms / broadcasts.ms, 75 if server.size > 1 else 50)]


async def bytes_of_a_move(setup):
    """Over whole matches, at tables whose chat is full."""
    frames, responses = [], []
    with setup() as server:
        for _ in range(5):
            tabs = await live_table(server.port, four_of_a_kind_wins="false")
            for tab in tabs * 5:
                await tab.post(f"{tab.path}say/", text=secrets.token_urlsafe(100))
            await asyncio.sleep(0.5)
            while tabs[0].status == "playing":
                before = {tab: tab.socket.bytes_on_wire for tab in tabs}
                mover = next(tab for tab in tabs if tab.moves)
                await next_move(tabs)
                frames += [tab.socket.bytes_on_wire - had for tab, had in before.items()]
                responses.append(mover.last_answer.bytes_on_wire)
            await close_all([tabs])
    what = (
        f"kB on the wire for a move, to one seat: a frame {mean(frames):.0f} B, "
        f"the mover's response {mean(responses):.0f} B with its headers"
    )
    return [Figure(what, sum(frames + responses) / len(frames) / 1000, 1)]


async def compared(what, base_server, server, after=0, **rules):
    base, other = Meter(base_server), Meter(server)
    await warm_up(base_server)
    await warm_up(server)
    for _ in range(ROUNDS // 2 if after else ROUNDS):
        await measure_hand(base_server, base, **rules)
        await measure_hand(server, other, after, **rules)
    what = f"a move's CPU {what}, {other.ms:.2f} ms, over the base, {base.ms:.2f} ms"
    return Figure(what, other.ms / base.ms, 1.5)


async def with_idle_sockets(setup):
    with setup() as base, setup() as server:
        await warm_up(server)
        before = resident_kib(server)
        tables = [await live_table(server.port) for _ in range(IDLE_SOCKETS // 4)]
        # Long enough for every socket to have been pinged and renewed.
        await asyncio.sleep(15)
        each = (resident_kib(server) - before) / IDLE_SOCKETS
        cost = await compared(f"with {IDLE_SOCKETS} idle sockets", base, server)
        assert all(tab.socket and not tab.drops for tabs in tables for tab in tabs)
        await close_all(tables)
    return [cost, Figure("KiB of memory for each idle socket", each, 130)]


async def with_stored_matches(setup):
    with setup() as base, setup() as server:
        tabs = await live_table(server.port, four_of_a_kind_wins="false")
        await play(tabs, 10_000)
        await close_all([tabs])
        moves = server.python(
            f"from {__package__}.archive import *; store_copies({STORED_MATCHES})"
        )
        return [await compared(f"with {STORED_MATCHES} matches ({moves} moves)", base, server)]


async def late_in_a_match(setup):
    with setup() as server:
        rules = {"chicas_to_win": 3, "four_of_a_kind_wins": "false"}
        return [await compared("at moves 281 to 320", server, server, 280, **rules)]
