"""What the scenarios read off a server, and how they report it."""

import math
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from statistics import quantiles

import psutil


@dataclass
class Figure:
    what: str
    value: float
    most: float

    @property
    def is_met(self):
        return self.value <= self.most

    def __str__(self):
        verdict = "met" if self.is_met else "MISSED"
        target = "no target" if self.most == math.inf else f"at most {self.most}: {verdict}"
        return f"{self.value:7.2f} ({target})  {self.what}"


class Meter:
    """The CPU that a server uses for each thing done, its database and Redis included."""

    def __init__(self, server):
        self.parts = [
            server,
            *filter(None, (getattr(server, n, None) for n in ("postgres", "redis"))),
        ]
        self.seconds = self.count = 0

    @contextmanager
    def running(self):
        before = self._read()
        yield
        self.seconds += sum(used - before.get(pid, 0) for pid, used in self._read().items())

    @property
    def ms(self):
        return 1000 * self.seconds / self.count

    def _read(self):
        used = {}
        for process in (process for part in self.parts for process in part.processes()):
            with suppress(psutil.NoSuchProcess):
                used[process.pid] = sum(process.cpu_times()[:2])
        return used


def resident_kib(server):
    return sum(worker.memory_info().rss for worker in server.workers()) / 1024


def percentile_ms(seconds, percent):
    return 1000 * quantiles(seconds, n=100)[percent - 1]
