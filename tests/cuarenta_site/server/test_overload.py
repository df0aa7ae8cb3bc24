"""With every thread busy, requests wait in a bounded queue, and the rest are told to try again."""

import asyncio
import threading

import httpx
import pytest
from django.http import HttpResponse

from cuarenta_site.server.handler import ThreadedHandler


@pytest.fixture
async def jammed(settings, transactional_db):
    """A client of a server whose only thread is held until `client.release()`."""
    settings.HTTP_THREADS, settings.HTTP_QUEUE = 1, 2
    released = threading.Event()

    def pages(environ, start_response):
        start_response("200 OK", [])
        return HttpResponse(str(released.wait(30)))

    transport = httpx.ASGITransport(ThreadedHandler(pages))
    async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
        client.release = released.set
        yield client
    released.set()


async def test_those_beyond_the_queue_are_refused_and_the_rest_are_served(jammed, settings):
    settings.HTTP_QUEUE_SECONDS = 30
    requests = [asyncio.create_task(jammed.get("/")) for _ in range(4)]
    refusal = await next(asyncio.as_completed(requests))
    assert (refusal.status_code, refusal.headers["Retry-After"]) == (503, "2")
    assert "try again" in refusal.text
    jammed.release()
    assert [reply.status_code for reply in await asyncio.gather(*requests)] == [200, 200, 200, 503]


async def test_nobody_waits_in_the_queue_for_long(jammed, settings):
    settings.HTTP_QUEUE_SECONDS = 0.05
    headers = {"HX-Request": "true", "Accept-Language": "es"}
    requests = [asyncio.create_task(jammed.get("/", headers=headers)) for _ in range(2)]
    refusal = await requests[1]
    assert refusal.status_code == 503 and refusal.text.startswith("El servidor")
    jammed.release()
    assert (await requests[0]).status_code == (await jammed.get("/")).status_code == 200
