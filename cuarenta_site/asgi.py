"""The ASGI application: pages, table sockets, and the jobs that live as long as the worker."""

import asyncio
import logging
import os
from typing import Any

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cuarenta_site.settings")
pages = get_wsgi_application()

# These import models, which needs Django to be set up.
from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import re_path

from game.jobs.runner import running_jobs
from game.notifications.consumers import Socket
from game.tables.live.consumers import TableSocket
from game.web import channel_layer

from .server.asgi_requests import with_request
from .server.handler import ThreadedHandler
from .server.static_files import with_static_files
from .server.warmup import warm_up

logger = logging.getLogger(__name__)


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    warm_up()
    with channel_layer.on_loop(asyncio.get_running_loop()), running_jobs():
        logger.info("A worker is ready")
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})


async def refuse_socket(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


sockets: list[Any] = [
    re_path(r"^ws/t/(?P<code>[^/]+)/$", TableSocket.application),  # type: ignore[arg-type]
    re_path(r"^ws/me/$", Socket.application),  # type: ignore[arg-type]
    re_path(r"", refuse_socket),  # type: ignore[arg-type]
]
application = ProtocolTypeRouter(
    {
        "http": with_static_files(ThreadedHandler(pages)),
        "websocket": with_request(URLRouter(sockets)),
        "lifespan": lifespan,
    }
)
