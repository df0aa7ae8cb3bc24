"""The ASGI application: pages, table sockets, and the jobs that live as long as the worker."""

import logging
import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cuarenta_site.settings")
django.setup(set_prefix=False)

# These import models, which needs Django to be set up.
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.urls import re_path

from game.tables.consumers import TableConsumer
from game.tables.jobs.runner import running_jobs

from .cores import keep_to_one_core
from .static_files import with_static_files
from .threaded_http import ThreadedHandler
from .warming import warm_up

logger = logging.getLogger(__name__)


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    keep_to_one_core(settings.WORKERS)
    warm_up()
    async with running_jobs():
        logger.info("A worker is ready")
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})


async def refuse_socket(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


sockets: list[Any] = [
    re_path(r"^ws/t/(?P<code>[^/]+)/$", TableConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path(r"", refuse_socket),  # type: ignore[arg-type]
]
application = ProtocolTypeRouter(
    {
        "http": with_static_files(ThreadedHandler()),
        "websocket": URLRouter(sockets),
        "lifespan": lifespan,
    }
)
