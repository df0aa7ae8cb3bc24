"""Whether the database can be trusted with a move."""

import os
import sqlite3
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError

from . import keys
from .models import KeyMark

SMALLEST_PAGE = 512


def with_logs(database: Path) -> list[Path]:
    """An SQLite database is up to three files."""
    files = (database.with_name(database.name + suffix) for suffix in ("", "-wal", "-shm"))
    return [file for file in files if file.exists()]


def damage_in(database: Path) -> str:
    """What is wrong with an SQLite file, or nothing. It reads every page."""
    size, log = database.stat().st_size, database.with_name(f"{database.name}-wal")
    # SQLite takes an empty file for a new database, and a page that is cut short for a whole one.
    if not size:
        return "the file is empty"
    if size % SMALLEST_PAGE and not (log.exists() and log.stat().st_size):
        return "the file is cut short"
    try:
        with closing(sqlite3.connect(database)) as opened:
            (verdict,) = opened.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            return str(error)
        raise CommandError(f"{database} cannot be opened: {error}.") from None
    return "" if verdict == "ok" else "some of its pages cannot be read"


def require_present() -> None:
    """Under `sudo`, the data folder is another."""
    if settings.SQLITE_FILE and not settings.SQLITE_FILE.exists():
        raise CommandError(
            f"There is no database at {settings.SQLITE_FILE}: run this as the site's own "
            "user, or set CUARENTA_DATA_DIR."
        )


def require_whole() -> None:
    database: Path | None = settings.SQLITE_FILE
    if database and database.exists() and (damage := damage_in(database)):
        raise CommandError(
            f"The database {database} is damaged ({damage}): run `cuarenta restore` on a backup, "
            "or move the file away to begin with no players."
        )


def require_known_layout(cursor: Any, name: str) -> None:
    """An older release would drop, or fail on, what a newer one has added."""
    modules = {app.label: app.name for app in apps.get_app_configs()}
    cursor.execute("SELECT app, name FROM django_migrations")
    for app, migration in cursor.fetchall():
        if app not in modules or not find_spec(f"{modules[app]}.migrations.{migration}"):
            raise CommandError(
                f"{name} is from a newer release (it has the migration {app}.{migration}), "
                "so nothing was changed: upgrade Cuarenta, or restore an older backup."
            )


def require_permissions() -> None:
    """Before it is opened, or SQLite would leave its two other files behind, read-only too."""
    if database := settings.SQLITE_FILE:
        if not database.parent.exists():
            database.parent.mkdir(mode=0o700, parents=True)
        for path in (database.parent, *with_logs(database)):
            if not os.access(path, os.R_OK | os.W_OK):
                raise CommandError(
                    f"{path} is read-only for this user, so no move could be saved: "
                    "mend its owner or its permissions."
                )


def require_writable() -> None:
    try:
        try_writing()
    except DatabaseError as error:
        raise CommandError(f"No move could be saved in the database: {one_line(error)}.") from None


def try_writing() -> None:
    """It changes no row, but a read-only database refuses it."""
    KeyMark.objects.filter(pk=0).update(digest="")


def one_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".")


def description() -> str:
    """With the number of players, by which an operator sees that it is the wrong one."""
    kind = "SQLite file" if settings.SQLITE_FILE else "PostgreSQL database"
    return f"the {kind} {settings.DATABASES['default']['NAME']} (players: {keys.players()})"
