"""Bounded pools of processes in which bots think, away from the event loop and the database.

A function that runs here must be importable without Django being set up, as must this module.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

# Read before a worker keeps to one core. Its bots may think on any.
_CORES = os.sched_getaffinity(0) if sys.platform == "linux" else set()


class Pool:
    def __init__(self, size: int, niceness: int) -> None:
        self.size = size
        self._niceness = niceness
        self._lock = threading.Lock()
        self._executor: ProcessPoolExecutor | None = None

    def start(self) -> ProcessPoolExecutor:
        with self._lock:
            if self._executor is None:
                spawn = multiprocessing.get_context("spawn")
                how = (self._niceness, _CORES)
                self._executor = ProcessPoolExecutor(self.size, spawn, _prepare, how)
                # Processes start on demand; this is the demand, so that no move waits for one.
                self._executor.submit(int)
            return self._executor

    def run(self, seconds: float, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Waits that long at most for the result. A pool whose process has died is replaced."""
        executor = self.start()
        try:
            work = executor.submit(function, *args, **kwargs)
            return work.result(seconds)
        except TimeoutError:
            # Otherwise a busy pool would spend its time on answers that nobody waits for.
            work.cancel()
            raise
        except BrokenProcessPool:
            with self._lock:
                if self._executor is executor:
                    self._executor = None
            raise

    def close(self) -> None:
        """Waits for the work in hand."""
        with self._lock:
            if self._executor:
                self._executor.shutdown(cancel_futures=True)
            self._executor = None


def close_all() -> None:
    """A bot finishes its thought. Background work is cut short: it may be long, and is resumed."""
    TURNS.close()
    for process in multiprocessing.active_children():
        process.terminate()
    BACKGROUND.close()


def _prepare(niceness: int, cores: set[int]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(niceness)
    if cores:
        os.sched_setaffinity(0, cores)
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[variable] = "1"
    threading.Thread(target=_end_with_parent, daemon=True).start()

    # Only now, because NumPy reads the thread counts above when it is imported.
    from game.bots.choose import warm_up

    warm_up()


def _end_with_parent() -> None:
    """After `kill -9` nobody is left to stop this process."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


TURNS = Pool(size=max(1, min(4, (os.cpu_count() or 1) // 2)), niceness=5)
# Reviews and par, which must never delay a live move.
BACKGROUND = Pool(size=1, niceness=19)
