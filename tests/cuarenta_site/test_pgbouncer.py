"""In session mode, PgBouncer gives a client one of its connections until the client disconnects."""

import asyncio

import pytest

from tests.harness import backends
from tests.harness.operator import Operator
from tests.harness.server import Server
from tests.harness.tabs import close_all, live_table, next_move, solo_table

pytestmark = [
    pytest.mark.journey,
    pytest.mark.skipif(not backends.are_installed(), reason=backends.MISSING),
    pytest.mark.skipif(not backends.program("pgbouncer"), reason="PgBouncer is not installed."),
]


async def play_against_bot(tab):
    while tab.ply < 8:
        await tab.until(lambda tab: tab.moves)
        assert await tab.play(tab.moves[0], tab.ply)


# 20 is PgBouncer's default. A pool of 3 would be used up by any one kind of idle thread.
@pytest.mark.parametrize(("workers", "pool_size"), [(2, 20), (1, 3)])
async def test_the_site_works_in_session_mode_with_more_threads_than_connections(
    tmp_path, workers, pool_size
):
    with (
        backends.Postgres() as postgres,
        backends.Redis() as redis,
        backends.PgBouncer(postgres, "session", pool_size) as pgbouncer,
    ):
        urls = {"DATABASE_URL": pgbouncer.new_database(), "REDIS_URL": redis.url()}
        with Server(workers=workers, **urls) as server:
            rules = {"seats": 2, "four_of_a_kind_wins": "false"}
            tables = await asyncio.gather(
                *(live_table(server.port, people=2, **rules) for _ in range(12))
            )
            solos = [await solo_table(server.port, level=1, **rules) for _ in range(4)]
            await asyncio.gather(*(play_against_bot(tab) for (tab,) in solos))
            for _ in range(3):
                await asyncio.gather(*map(next_move, tables))
            assert (await tables[0][0].get("/healthz")).status == 200
            await asyncio.to_thread(Operator(server.folder, **urls).does, "backup", tmp_path)
            await close_all(tables + solos)
            assert "ERROR" not in server.log
