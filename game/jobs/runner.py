"""Runs each job of `settings.JOBS` in a thread of its own, for as long as the worker lives."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import InterfaceError, OperationalError, close_old_connections
from django.utils.module_loading import import_string

from . import pools
from .alarms import Alarm

logger = logging.getLogger(__name__)

LONGEST_BACKOFF = 8.0


class Job:
    """Every worker runs every job, so a job must claim its work in the database."""

    def __init__(self) -> None:
        self.alarm = Alarm()

    def step(self) -> float:
        """Does the work that is due. Returns the seconds to wait before the next step."""
        raise NotImplementedError


def report_failure(what: str, error: Exception) -> None:
    if isinstance(error, OperationalError | InterfaceError):
        logger.error("%s is waiting for the database: %s", what, error)
    else:
        logger.error("%s failed, and will be tried again", what, exc_info=error)


@contextmanager
def fresh_connections() -> Iterator[None]:
    """Treats a thread's work as Django treats a request.

    Before it, a database connection may have died. After it, a pooler needs the connection back.
    """
    close_old_connections()
    try:
        yield
    finally:
        close_old_connections()


def keep_running(job: Job, stopping: threading.Event) -> None:
    """Runs the job's steps. After an exception it logs, and waits longer each time."""
    backoff = 0.25
    while not stopping.is_set():
        try:
            with fresh_connections():
                pause = job.step()
        except Exception as error:
            if not stopping.is_set():
                report_failure(f"The job {type(job).__name__}", error)
            backoff = min(backoff * 2, LONGEST_BACKOFF)
            stopping.wait(backoff)
        else:
            backoff = 0.25
            job.alarm.wait(pause)


@contextmanager
def running_jobs() -> Iterator[None]:
    stopping = threading.Event()
    jobs: list[Job] = [import_string(path)() for path in settings.JOBS]
    for job in jobs:
        name = type(job).__name__
        threading.Thread(target=keep_running, args=(job, stopping), name=name, daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
        for job in jobs:
            job.alarm.ring_at()
        pools.close_all()
