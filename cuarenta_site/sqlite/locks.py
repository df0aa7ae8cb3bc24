"""The write lock of an SQLite database, shared by all threads and processes.

SQLite 3.7.0 to 3.51.2 can corrupt a database if one connection commits while another starts a
checkpoint (https://sqlite.org/wal.html#walresetbug). SQLite's own lock does not prevent this,
because the automatic checkpoint runs after a commit has released it. This lock covers both.

Closing a connection needs no lock. SQLite checkpoints then only if it is the last connection,
and keeps new ones out until it has finished.
"""

import fcntl
import os
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

TIMEOUT_SECONDS = 5.0
POLL_SECONDS = 0.001


class WriterQueue:
    """A first-in, first-out lock for the threads of one process."""

    def __init__(self) -> None:
        self.owner: threading.Thread | None = None
        self._mutex = threading.Lock()
        # One event for each writer. The first writer has the lock.
        self._writers: deque[threading.Event] = deque()

    def __len__(self) -> int:
        return len(self._writers)

    @contextmanager
    def lock(self, timeout: float) -> Iterator[None]:
        is_first = threading.Event()
        try:
            with self._mutex:
                self._writers.append(is_first)
                self._writers[0].set()
            if not is_first.wait(timeout):
                raise _locked_error()
            self.owner = threading.current_thread()
            yield
        finally:
            with self._mutex:
                if self._writers[0] is is_first:
                    self.owner = None
                self._writers.remove(is_first)
                if self._writers:
                    self._writers[0].set()


_queues: dict[Path, WriterQueue] = {}


def writer_queue(folder: Path) -> WriterQueue:
    # Unlike functools.cache, setdefault gives the same queue to two threads that race here.
    return _queues.setdefault(folder, WriterQueue())


@contextmanager
def write_lock(database: Path | str, timeout: float = TIMEOUT_SECONDS) -> Iterator[None]:
    """Hold this to write or checkpoint through a plain `sqlite3` connection, commit included.

    Django's connections take it by themselves, and reading does not need it. A thread may take it
    again while it holds it. After `timeout` seconds it raises SQLite's "database is locked".
    """
    folder = Path(database).resolve().parent
    queue = writer_queue(folder)
    if queue.owner is threading.current_thread():
        yield
        return
    deadline = time.monotonic() + timeout
    with queue.lock(timeout), _lock_folder(folder, deadline):
        yield


@contextmanager
def _lock_folder(folder: Path, deadline: float) -> Iterator[None]:
    """Keeps other processes out. The system releases the lock if this process is killed.

    The database file cannot be used for this: closing it would drop SQLite's own locks on it.
    A lock file could be deleted while in use, or be left behind with root as its owner.
    """
    with ExitStack() as stack:
        try:
            descriptor = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            while not _try_flock(descriptor):
                if time.monotonic() >= deadline:
                    raise _locked_error()
                time.sleep(POLL_SECONDS)
        except OSError as error:
            raise sqlite3.OperationalError(f"{folder} cannot be locked: {error.strerror}") from None
        # Closing is not enough if a forked child still has a copy of the descriptor.
        stack.callback(fcntl.flock, descriptor, fcntl.LOCK_UN)
        yield


def _try_flock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _locked_error() -> sqlite3.OperationalError:
    error = sqlite3.OperationalError("database is locked")
    error.sqlite_errorcode, error.sqlite_errorname = sqlite3.SQLITE_BUSY, "SQLITE_BUSY"
    return error
