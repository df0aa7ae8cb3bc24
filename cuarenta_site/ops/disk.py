"""Disk space checks, and temporary folders that are removed even after `kill -9`."""

import errno
import fcntl
import re
import shutil
import sqlite3
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp

from django.conf import settings
from django.core.management import CommandError

MEGABYTE = 1_000_000
#: What a backup or a restore must leave free on the database's disk, so that play can go on.
RESERVE = 50 * MEGABYTE

_PREFIX, _LOCK = ".cuarenta-tmp-", "lock"
# Release 1.2 used the last two prefixes.
_TEMPORARY_FOLDER = re.compile(r"\.(cuarenta-tmp|cuarenta|restoring)-[a-z0-9_]{8}")
_TEMPORARY_FILE = re.compile(r"cuarenta\.sqlite3.*|draft\.zip|lock")


def require_space(folder: Path, size: int) -> None:
    """Raises CommandError unless `size` more bytes fit in the folder."""
    database: Path | None = settings.SQLITE_FILE
    # PostgreSQL's files may be on any disk.
    if not database or database.parent.stat().st_dev == folder.stat().st_dev:
        size += RESERVE
    if shutil.disk_usage(folder).free < size:
        raise CommandError(f"{_describe_full(folder)} It needs {size / MEGABYTE:.0f} MB.")


@contextmanager
def explain_full_disk(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise CommandError(_describe_full(folder)) from None
        raise
    except sqlite3.OperationalError as error:
        # SQLite reports a quota or a file size limit as a failed write.
        if error.sqlite_errorname in ("SQLITE_FULL", "SQLITE_IOERR_WRITE"):
            raise CommandError(_describe_full(folder)) from None
        raise


def _describe_full(folder: Path) -> str:
    path = folder.resolve()
    mount = next(each for each in (path, *path.parents) if each.is_mount())
    free = shutil.disk_usage(folder).free / MEGABYTE
    return (
        f"The disk at {mount}, which holds {folder}, is too full or over a quota "
        f"({free:.0f} MB free), so nothing was changed."
    )


@contextmanager
def temporary_folder(parent: Path) -> Iterator[Path]:
    """A private folder, locked while it is in use so that `remove_leftovers` skips it."""
    remove_leftovers(parent)
    with explain_full_disk(parent):
        folder = Path(mkdtemp(prefix=_PREFIX, dir=parent))
        link = settings.DATA_DIR / f"{folder.name}.link"
        try:
            with (folder / _LOCK).open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                # The link lets the site find the folder, wherever it is, after a kill.
                with suppress(OSError):
                    link.symlink_to(folder)
                yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)
            with suppress(OSError):
                link.unlink()


def remove_leftovers(parent: Path) -> None:
    """Removes the temporary folders of killed commands: those in `parent`, and the linked ones."""
    links = list(settings.DATA_DIR.glob(f"{_PREFIX}*.link"))
    for folder in [*parent.glob(".*-*"), *(link.resolve() for link in links)]:
        # Locking fails for a folder that is in use. Another user's cannot be read.
        with suppress(OSError):
            if _is_temporary(folder):
                _remove_unless_locked(folder)
    for link in links:
        with suppress(OSError):
            if not link.exists():
                link.unlink()


def _is_temporary(folder: Path) -> bool:
    if not _TEMPORARY_FOLDER.fullmatch(folder.name):
        return False
    status, names = folder.lstat(), {file.name for file in folder.iterdir()}
    if names <= {_LOCK}:
        # A folder that has just been made may not be locked yet.
        return status.st_mtime < time.time() - 60
    is_private = stat.S_ISDIR(status.st_mode) and not status.st_mode & 0o077
    return is_private and all(map(_TEMPORARY_FILE.fullmatch, names))


def _remove_unless_locked(folder: Path) -> None:
    with (folder / _LOCK).open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        shutil.rmtree(folder)
