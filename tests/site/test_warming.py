import gc

import httpx
from django.core.handlers.asgi import ASGIRequest
from django.template import engines

from cuarenta_site import warming
from cuarenta_site.threaded_http import ThreadedHandler
from tests.cast import advance, deal


def test_a_new_worker_sends_its_first_table_without_compiling(ana, luis, monkeypatch):
    code, environment = advance(deal(ana, luis), 3).code, engines["jinja2"].env
    environment.cache.clear()
    monkeypatch.setattr(warming.gc, "freeze", lambda: None)
    monkeypatch.setattr(warming.gc, "set_threshold", lambda *_: None)
    warming.warm_up()
    monkeypatch.setattr(environment, "compile", None)
    assert 'data-ply="3"' in ana.read(f"/t/{code}/?since=0", headers={"HX-Request": "true"})


async def test_requests_are_freed_without_the_garbage_collector(transactional_db):
    transport = httpx.ASGITransport(ThreadedHandler())
    gc.collect()
    gc.disable()
    try:
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            for _ in range(10):
                assert (await client.get("/manifest.webmanifest")).status_code == 200
        # A thread may not yet have let go of the last one.
        assert sum(type(kept) is ASGIRequest for kept in gc.get_objects()) <= 1
    finally:
        gc.enable()
