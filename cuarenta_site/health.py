"""`/healthz`: whether this worker can save a move, and reaches the channel layer."""

import logging
import shutil
import time
from concurrent.futures import Future, ThreadPoolExecutor

from django.conf import settings
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from game.jobs.runner import fresh_connections
from game.tables.models import Match
from game.web import channel_layer

from .ops.db_checks import try_writing

logger = logging.getLogger(__name__)

SECONDS = 2.0
MIN_FREE_BYTES = 1_000_000

# A query cannot be interrupted, so it runs in another thread and the request can time out.
_prober = ThreadPoolExecutor(1, thread_name_prefix="health")


@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    deadline = time.monotonic() + SECONDS
    probes = {"database": _prober.submit(_try_database), "channel_layer": channel_layer.echo()}
    report = {name: _outcome(name, probe, deadline) for name, probe in probes.items()}
    healthy = set(report.values()) == {"ok"}
    return JsonResponse(report, status=200 if healthy else 503)


def _try_database() -> None:
    if file := settings.SQLITE_FILE:
        # Open connections go on writing to a file that has been deleted or emptied.
        if not file.stat().st_size:
            raise OSError(f"{file} is empty")
        # The write below changes no row, so it succeeds even on a full disk.
        if shutil.disk_usage(file).free < MIN_FREE_BYTES:
            raise OSError(f"The disk that holds {file} is full")
    with fresh_connections():
        Match.objects.exists()
        try_writing()


def _outcome(name: str, probe: Future[None], deadline: float) -> str:
    try:
        probe.result(max(0, deadline - time.monotonic()))
    except Exception as error:
        probe.cancel()
        logger.warning("The health check of the %s failed: %r", name, error)
        return "timed out" if isinstance(error, TimeoutError) else "failed"
    return "ok"
