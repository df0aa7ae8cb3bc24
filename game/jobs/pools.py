"""Process pools for bot searches, which would otherwise block the server.

A function that runs in a pool must be importable without Django being set up, as this module is.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pkgutil import resolve_name
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_pools: list["Pool"] = []


class Pool:
    """`warm_up` names a function, as ``module:name``, that each process calls when it starts.

    Shutdown waits for running work, unless the pool's work is `resumable`.
    """

    def __init__(self, size: int, niceness: int, warm_up: str, resumable: bool = False) -> None:
        _pools.append(self)
        self.size, self.resumable = size, resumable
        self._preparation = (niceness, warm_up)
        self._lock = threading.Lock()
        self._executor: ProcessPoolExecutor | None = None

    def start(self) -> ProcessPoolExecutor:
        with self._lock:
            if self._executor is None:
                spawn = multiprocessing.get_context("spawn")
                self._executor = ProcessPoolExecutor(self.size, spawn, _prepare, self._preparation)
                # Processes start on the first task. This one spares the first move that wait.
                self._executor.submit(int)
            return self._executor

    def run(self, seconds: float, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Waits at most `seconds` for the result. A pool whose process has died is replaced."""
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
        """Waits for the running work."""
        with self._lock:
            if self._executor:
                self._executor.shutdown(cancel_futures=True)
            self._executor = None


def close_all() -> None:
    for pool in _pools:
        if not pool.resumable:
            pool.close()
    for process in multiprocessing.active_children():
        process.terminate()
    for pool in _pools:
        pool.close()


def _prepare(niceness: int, warm_up: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(niceness)
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[variable] = "1"
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # Imported only now, because NumPy reads the thread counts above on import.
    resolve_name(warm_up)()


def _end_with_parent() -> None:
    """Exits when the server does. After `kill -9`, nothing else would stop this process."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
