"""Writes and reads backups: zip files with the keys, and the database as an SQLite file."""

import json
import os
import shutil
import sqlite3
import zlib
from contextlib import closing
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from ..settings import key_files
from . import db_checks, disk, keys

DATABASE, SECRET_KEY, DAILY_KEY = "cuarenta.sqlite3", "secret_key", "daily_key"
VAPID_KEY, SETTINGS, MANIFEST = "vapid_key", "settings.env", "manifest.json"
TIME_FORMAT = "%Y%m%d-%H%M%S"
#: What reading a damaged zip file, or one that is not a backup, raises.
ZIP_ERRORS = (BadZipFile, KeyError, EOFError, zlib.error)


@dataclass(frozen=True)
class Manifest:
    """Tells which database a backup is of.

    The secret key and the players' ids cannot tell: both come back in a new database that replaces
    a deleted one. The times at which the players were created do not.
    """

    #: When each of the 100 oldest players was created.
    oldest_players: list[str]
    migrations: int

    @classmethod
    def of(cls, cursor: Any) -> Self:
        if "players_player" not in db_checks.table_names(cursor):
            return cls([], 0)
        cursor.execute("SELECT created_at FROM players_player ORDER BY created_at LIMIT 100")
        times = [datetime.fromisoformat(str(time)) for (time,) in cursor.fetchall()]
        cursor.execute("SELECT count(*) FROM django_migrations")
        return cls([time.replace(tzinfo=UTC).isoformat() for time in times], cursor.fetchone()[0])

    @classmethod
    def of_site(cls) -> Self:
        with connection.cursor() as cursor:
            return cls.of(cursor)

    @classmethod
    def of_sqlite(cls, file: Path) -> Self:
        with closing(sqlite3.connect(file)) as database:
            return cls.of(database.cursor())

    @classmethod
    def of_backup(cls, backup: Path) -> Self | None:
        """None if the file is damaged, or was made by release 1.2."""
        try:
            with ZipFile(backup) as archive:
                return cls(**json.loads(archive.read(MANIFEST)))
        except (*ZIP_ERRORS, OSError, TypeError, ValueError):
            return None

    def is_same_database(self, other: "Manifest") -> bool:
        """True if the two have a player in common, or neither has any."""
        ours, theirs = set(self.oldest_players), set(other.oldest_players)
        return bool(ours & theirs) or not (ours or theirs)

    def may_replace(self, older: "Manifest") -> bool:
        return not older.oldest_players or self.is_same_database(older)


def dated_path(folder: Path, prefix: str) -> Path:
    """A path with the time in its name, which no file has yet."""
    name = f"{prefix}-{timezone.localtime():{TIME_FORMAT}}"
    return folder / f"{name}{'-again' * len(list(folder.glob(f'{name}*')))}.zip"


def write(target: Path) -> None:
    """The file appears only when it is complete, and only its owner can read it."""
    with disk.temporary_folder(target.parent) as folder:
        # Room for the copy and for the zip file.
        disk.require_space(target.parent, 2 * _database_size())
        if target.exists() and target.stat().st_size:
            _require_replaceable(target, folder)
        copy, draft = folder / DATABASE, folder / "draft.zip"
        _copy_database(copy)
        if damage := db_checks.find_damage(copy):
            raise CommandError(f"The database is damaged ({damage}), so no backup was made.")
        _write_zip(draft, copy)
        draft.replace(target)
    # The new name must be on the disk before any older backup is deleted.
    descriptor = os.open(target.parent, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def extract_database(backup: Path, folder: Path) -> Path:
    copy = folder / DATABASE
    with ZipFile(backup) as archive, archive.open(DATABASE) as packed:
        disk.require_space(folder.parent, archive.getinfo(DATABASE).file_size)
        with copy.open("wb") as file:
            shutil.copyfileobj(packed, file)
    return copy


def read_keys(backup: Path) -> tuple[list[str], list[str]]:
    """The secret keys, and the private daily key if there is one."""
    with ZipFile(backup) as archive:
        daily = archive.read(DAILY_KEY) if DAILY_KEY in archive.namelist() else b""
        return key_files.keys_in(archive.read(SECRET_KEY)), _private(key_files.keys_in(daily))


def read_vapid_key(backup: Path) -> list[str]:
    """Empty for a backup of release 1.2."""
    with ZipFile(backup) as archive:
        return key_files.keys_in(archive.read(VAPID_KEY)) if VAPID_KEY in archive.namelist() else []


def copy_sqlite(source: Path, target: Path) -> None:
    """Uses SQLite's backup API: a file copy would miss what is still in the write-ahead log."""
    with closing(sqlite3.connect(source)) as one, closing(sqlite3.connect(target)) as other:
        other.execute("PRAGMA fullfsync=ON")
        one.backup(other)


def _require_replaceable(target: Path, folder: Path) -> None:
    try:
        older = Manifest.of_backup(target)
        if older is None:
            copy = extract_database(target, folder)
            older = Manifest.of_sqlite(copy)
            copy.unlink()
    except (*ZIP_ERRORS, sqlite3.DatabaseError):
        raise CommandError(f"{target} exists and is not a backup: choose another name.") from None
    if not Manifest.of_site().may_replace(older):
        raise CommandError(
            f"{target} is a backup of another database: {db_checks.description()} has none of "
            "its players. It was left as it is: restore it, or choose another name."
        )


def _database_size() -> int:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            if settings.SQLITE_FILE
            else "SELECT pg_database_size(current_database())"
        )
        return int(cursor.fetchone()[0])


def _copy_database(copy: Path) -> None:
    if settings.SQLITE_FILE:
        copy_sqlite(settings.SQLITE_FILE, copy)
    else:
        # Imported here, because only a site on PostgreSQL has psycopg.
        from .postgresql_copy import to_sqlite

        to_sqlite(copy)


def _write_zip(path: Path, database: Path) -> None:
    path.touch(0o600)
    with path.open("wb") as file:
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            archive.write(database, DATABASE)
            archive.writestr(MANIFEST, json.dumps(asdict(Manifest.of_sqlite(database))))
            archive.writestr(SECRET_KEY, "\n".join(keys.accepted()))
            if daily := _private([settings.DAILY_KEY, *key_files.read(settings.DAILY_KEY_FILE)]):
                archive.writestr(DAILY_KEY, daily[0])
            archive.writestr(VAPID_KEY, settings.VAPID_KEY)
            if settings.SETTINGS_FILE.exists():
                archive.writestr(SETTINGS, settings.SETTINGS_FILE.read_bytes())
        file.flush()
        os.fsync(file.fileno())


def _private(daily_keys: list[str]) -> list[str]:
    """Leaves out the published key, with which anyone can work out the day's cards."""
    return [key for key in daily_keys if key not in ("", key_files.PUBLISHED_DAILY_KEY)]
