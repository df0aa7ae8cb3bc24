"""`/healthz`: whether this worker can save a move, and reaches the channel layer."""

import logging
import time
from concurrent.futures import Future, ThreadPoolExecutor

from django.conf import settings
from django.db import close_old_connections
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from game.tables.models import Match
from game.web import layer

from .ops.db_checks import try_writing

logger = logging.getLogger(__name__)

SECONDS = 2.0

# A query cannot be interrupted, so it runs where the request can stop waiting for it.
_prober = ThreadPoolExecutor(1, thread_name_prefix="health")


@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    deadline = time.monotonic() + SECONDS
    probes = {"database": _prober.submit(_try_database), "channel_layer": layer.echo()}
    report = {name: _outcome(name, probe, deadline) for name, probe in probes.items()}
    healthy = set(report.values()) == {"ok"}
    return JsonResponse(report, status=200 if healthy else 503)


def _try_database() -> None:
    # Open connections go on writing to a file that has been deleted or emptied.
    if settings.SQLITE_FILE and not settings.SQLITE_FILE.stat().st_size:
        raise OSError(f"{settings.SQLITE_FILE} is empty")
    close_old_connections()
    try:
        Match.objects.exists()
        try_writing()
    finally:
        close_old_connections()


def _outcome(name: str, probe: Future[None], deadline: float) -> str:
    try:
        probe.result(max(0, deadline - time.monotonic()))
    except Exception as error:
        probe.cancel()
        logger.warning("The health check of the %s failed: %r", name, error)
        return "timed out" if isinstance(error, TimeoutError) else "failed"
    return "ok"
