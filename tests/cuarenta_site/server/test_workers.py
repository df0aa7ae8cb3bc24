"""Two workers, on a real PostgreSQL and a real Redis."""

import asyncio
import json
import signal
from contextlib import contextmanager, suppress

import pytest
from websockets.exceptions import InvalidStatus

from game.players.views import TRANSFERS
from game.rules.audit import audit
from tests.harness import backends
from tests.harness.http_client import Visitor
from tests.harness.server import READY
from tests.harness.tabs import close_all, live_table, next_move

pytestmark = pytest.mark.skipif(not backends.are_installed(), reason=backends.MISSING)


@pytest.fixture(scope="module")
def site():
    with backends.production_server(CUARENTA_RATE_LIMITS="on") as server:
        yield server
        assert "Traceback" not in server.log


def holder_of(site, tab):
    """The worker that has this tab's socket."""
    address = tab.socket.local_address
    return next(w for w in site.workers() if address in [c.raddr for c in w.net_connections()])


@contextmanager
def held_back(worker):
    """New connections go to the other worker."""
    worker.suspend()
    try:
        yield
    finally:
        worker.resume()


async def split_table(site, **form):
    """A table whose first two players have their sockets on different workers."""
    tabs = await live_table(site.port, people=2, four_of_a_kind_wins="false", **form)
    while (worker := holder_of(site, tabs[0])) == holder_of(site, tabs[1]):
        drops = tabs[1].drops
        with held_back(worker), suppress(TimeoutError):
            tabs[1].socket.transport.abort()
            await tabs[1].until(lambda tab, drops=drops: tab.drops > drops and tab.socket, 3)
        await tabs[1].until(lambda tab: tab.socket)
    return tabs


@pytest.fixture
async def tabs(site):
    tabs = await split_table(site, seats=2)
    yield tabs
    await close_all([tabs])


@contextmanager
def stopped(backend, how):
    backend.stop(how)
    try:
        yield
    finally:
        backend.start()


async def health(site):
    visitor = Visitor(site.port)
    reply = await visitor.get("/healthz")
    visitor.hang_up()
    return json.loads(reply.text)


@pytest.mark.oldest
async def test_people_on_different_workers_and_bots_play_a_whole_match(site):
    async def play(tab):
        while tab.status == "playing":
            await tab.until(lambda tab: tab.moves or tab.status == "finished")
            assert not tab.moves or await tab.play(tab.moves[-1], tab.ply)

    tabs = await split_table(site, seats=4)
    await asyncio.gather(*map(play, tabs))
    report = audit(json.loads((await tabs[0].get(f"{tabs[0].path}record.json")).text))
    await close_all([tabs])
    assert report["winner"] is not None
    assert [tab.ply for tab in tabs] == [report["moves"]] * 2
    # Catching up from the database would have brought each page one table in four.
    assert all(len(tab.heard) > report["moves"] / 2 for tab in tabs)


async def test_of_racing_moves_exactly_one_counts(tabs):
    [mover] = [tab for tab in tabs if tab.moves]
    replies = await asyncio.gather(*(mover.play(move, 0) for move in mover.moves * 3))
    assert sum(map(bool, replies)) == mover.ply == 1


async def test_a_rate_limit_is_shared(site):
    visitor, statuses = Visitor(site.port), []
    await visitor.get("/")
    # Uvicorn replaces a worker that is held back for five seconds, so each wait is short.
    first, second = site.workers()
    for worker in [first] * TRANSFERS.per_player + [second]:
        visitor.hang_up()
        with held_back(worker):
            statuses.append((await visitor.post("/continue/")).status)
    visitor.hang_up()
    assert statuses == [200] * TRANSFERS.per_player + [429]


async def test_a_socket_holds_no_connection_to_redis_of_its_own(site, tabs):
    with site.redis.connect() as redis:
        before = len(redis.client_list())
        tables = [await live_table(site.port) for _ in range(6)]
        grown = len(redis.client_list()) - before
    await close_all(tables)
    assert grown < len(tables)


async def test_without_the_database_players_are_told_to_try_again(site, tabs):
    await next_move(tabs)
    [mover] = [tab for tab in tabs if tab.moves]
    mover.always["Accept-Language"] = "en"
    with stopped(site.postgres, signal.SIGQUIT):
        move = await mover.post(f"{mover.path}move/", True, move=mover.moves[0], ply=1)
        for reply in (move, await mover.get(mover.path)):
            assert reply.status == 503 and "try again" in reply.text
        assert (await health(site))["database"] == "failed"
    # The very first try works: no dead connection is left to fail it.
    await next_move(tabs)
    assert [tab.ply for tab in tabs] == [2, 2]
    assert (await health(site))["database"] == "ok"


async def test_without_redis_play_goes_on_and_new_sockets_are_refused(site, tabs):
    with stopped(site.redis, signal.SIGKILL):
        await next_move(tabs)
        assert await health(site) == {"database": "ok", "channel_layer": "failed"}
        with pytest.raises(InvalidStatus, match="403"):
            await tabs[0].connect()
    # A move at a time, which catching up from the database could not do in this long.
    async with asyncio.timeout(45):
        for _ in range(30):
            await next_move(tabs)
    assert (await health(site))["channel_layer"] == "ok"


async def test_a_frozen_redis_does_not_make_every_move_wait(site, tabs):
    site.redis.process.send_signal(signal.SIGSTOP)
    try:
        # At a time-out for each of a move's two limits, these would take twice this long.
        async with asyncio.timeout(20):
            for ply in range(20):
                [mover] = [tab for tab in tabs if tab.moves]
                await mover.post(f"{mover.path}move/", move=mover.moves[0], ply=ply)
                await asyncio.gather(*(tab.poll() for tab in tabs))
                assert mover.ply == ply + 1
    finally:
        site.redis.process.send_signal(signal.SIGCONT)


async def test_a_killed_worker_is_replaced_and_its_player_goes_on(site, tabs):
    await next_move(tabs)
    victim, drops = holder_of(site, tabs[0]), tabs[0].drops
    ready = site.log.count(READY)
    victim.kill()
    await tabs[0].until(lambda tab: tab.drops > drops and tab.socket)
    for _ in range(4):
        await next_move(tabs)
    async with asyncio.timeout(60):
        while site.log.count(READY) == ready:
            await asyncio.sleep(0.1)
    assert [tab.ply for tab in tabs] == [5, 5] and len(site.workers()) == 2
