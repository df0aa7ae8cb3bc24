import asyncio
import gc
import socket

import httpx
import pytest
import uvicorn
from channels.db import database_sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.template import engines
from websockets.asyncio.client import connect
from websockets.server import ServerProtocol

from cuarenta_site import warming
from cuarenta_site.asgi import application
from cuarenta_site.socket_protocol import BoundedProtocol
from cuarenta_site.threaded_http import ThreadedHandler
from game.tables.consumers import TableConsumer
from tests.cast import advance, deal


def test_a_new_worker_sends_its_first_table_without_compiling(ana, luis, monkeypatch):
    code, environment = advance(deal(ana, luis), 3).code, engines["jinja2"].env
    environment.cache.clear()
    monkeypatch.setattr(warming.gc, "freeze", lambda: None)
    monkeypatch.setattr(warming.gc, "set_threshold", lambda *_: None)
    warming.warm_up()
    monkeypatch.setattr(environment, "compile", None)
    assert 'data-ply="3"' in ana.read(f"/t/{code}/?since=0", headers={"HX-Request": "true"})


@pytest.fixture
def no_collector():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def alive(*kinds):
    return sum(type(kept) in kinds for kept in gc.get_objects())


async def test_requests_are_freed_without_the_garbage_collector(transactional_db, no_collector):
    transport = httpx.ASGITransport(ThreadedHandler())
    async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
        for _ in range(10):
            assert (await client.get("/manifest.webmanifest")).status_code == 200
    # A thread may not yet have let go of the last one.
    assert alive(ASGIRequest) <= 1


@pytest.mark.parametrize("is_cut", [False, True], ids=["closed", "cut"])
async def test_sockets_are_freed_without_the_garbage_collector(
    transactional_db, no_collector, ana, luis, is_cut
):
    code = await database_sync_to_async(deal)(ana, luis)
    before = alive(TableConsumer, ServerProtocol)
    config = uvicorn.Config(application, ws=BoundedProtocol, lifespan="off", log_config=None)
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        serving = asyncio.create_task(server.serve([listener]))
        for _ in range(10):
            async with connect(f"ws://127.0.0.1:{listener.getsockname()[1]}/ws/t/{code}/") as tab:
                assert 'data-ply="0"' in await tab.recv()
                if is_cut:
                    tab.transport.abort()
        server.should_exit = True
        await serving
    # A thread may not yet have let go of the last one.
    assert alive(TableConsumer, ServerProtocol) - before <= 2
