"""A backup is one zip file: the keys, and the database as an SQLite file, whichever is in use."""

import os
import shutil
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from ..settings import key_files
from . import db_checks, keys

DATABASE, SECRET_KEY, DAILY_KEY = "cuarenta.sqlite3", "secret_key", "daily_key"
SETTINGS = "settings.env"


def dated(folder: Path, stem: str) -> Path:
    """A name that is not taken."""
    name = f"{stem}-{timezone.localtime():%Y%m%d-%H%M%S}"
    return folder / f"{name}{'-again' * len(list(folder.glob(f'{name}*')))}.zip"


def is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return DATABASE in archive.namelist()
    except BadZipFile:
        return False


def write(target: Path) -> None:
    """The file appears only once it is whole, and only its owner can read it."""
    with TemporaryDirectory(prefix=".cuarenta-", dir=target.parent) as folder:
        copy, draft = Path(folder, DATABASE), Path(folder, "draft.zip")
        _take_copy(copy)
        if damage := db_checks.damage_in(copy):
            raise CommandError(f"The database is damaged ({damage}), so no backup was made.")
        draft.touch(0o600)
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                archive.write(copy, DATABASE)
                archive.writestr(SECRET_KEY, "\n".join(keys.held()))
                if daily := settings.DAILY_KEY or "".join(key_files.read(settings.DAILY_KEY_FILE)):
                    archive.writestr(DAILY_KEY, daily)
                if settings.SETTINGS_FILE.exists():
                    archive.writestr(SETTINGS, settings.SETTINGS_FILE.read_bytes())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)


def unpack(backup: Path, folder: Path) -> tuple[Path, list[str], list[str]]:
    """Its database, checked and migrated; its secret keys; and its daily key, if it has one."""
    copy = folder / DATABASE
    try:
        with ZipFile(backup) as archive, archive.open(DATABASE) as packed, copy.open("wb") as file:
            shutil.copyfileobj(packed, file)
            secret = key_files.keys_in(archive.read(SECRET_KEY))
            has_daily = DAILY_KEY in archive.namelist()
            daily = key_files.keys_in(archive.read(DAILY_KEY)) if has_daily else []
    except (BadZipFile, KeyError, EOFError, zlib.error):
        raise CommandError(
            f"{backup} is not a whole backup made by `cuarenta backup`, so nothing was changed."
        ) from None
    if damage := db_checks.damage_in(copy):
        raise CommandError(f"{backup} is damaged ({damage}), so nothing was changed.")
    _migrate(copy)
    with closing(sqlite3.connect(copy)) as opened:
        db_checks.require_known_layout(opened.cursor(), str(backup))
    return copy, secret, daily


def put_in_place(copy: Path) -> None:
    """In one transaction, so a site that is running sees all of it or none."""
    if settings.SQLITE_FILE:
        connection.close()
        _match_page_size(copy, settings.SQLITE_FILE)
        _copy_sqlite(copy, settings.SQLITE_FILE)
        if os.geteuid() == 0:
            os.chown(settings.SQLITE_FILE, settings.SQLITE_FILE.parent.stat().st_uid, -1)
    else:
        # Only a site on PostgreSQL has its library.
        from .copying import into_postgresql

        into_postgresql(copy)


def _take_copy(copy: Path) -> None:
    if settings.SQLITE_FILE:
        _copy_sqlite(settings.SQLITE_FILE, copy)
    else:
        from .copying import out_of_postgresql

        try:
            call_command("migrate", "--check", verbosity=0)
        except SystemExit:
            raise CommandError(
                "This release has not migrated the database yet: back it up with pg_dump, "
                "or run `cuarenta migrate` first."
            ) from None
        _migrate(copy)
        out_of_postgresql(copy)


def _copy_sqlite(source: Path, target: Path) -> None:
    """Copying the file itself would miss the latest moves, which are in its log."""
    with closing(sqlite3.connect(source)) as one, closing(sqlite3.connect(target)) as other:
        other.execute("PRAGMA fullfsync=ON")
        one.backup(other)


def _match_page_size(copy: Path, target: Path) -> None:
    """A database that has a write-ahead log takes no pages of another size."""
    with closing(sqlite3.connect(copy)) as one, closing(sqlite3.connect(target)) as other:
        (size,) = other.execute("PRAGMA page_size").fetchone()
        if one.execute("PRAGMA page_size").fetchone() != (size,):
            one.executescript(f"PRAGMA journal_mode=DELETE; PRAGMA page_size={size}; VACUUM")


def _migrate(copy: Path) -> None:
    """In a process for which it is the only database, as the migrations expect."""
    command = [sys.executable, "-P", "-m", "django", "migrate", "--no-input", "--skip-checks"]
    done = subprocess.run(
        [*command, f"--pythonpath={settings.ASSETS}"],
        env=os.environ | {"DATABASE_URL": f"sqlite:///{quote(str(copy.absolute()))}"},
        capture_output=True,
        text=True,
    )
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2]
        raise CommandError(f"The copy could not be migrated, so nothing was changed: {cause}")
