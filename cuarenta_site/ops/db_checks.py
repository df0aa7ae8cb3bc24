"""Checks that the database is ours, of a known release, intact and writable."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader

from . import keys
from .models import KeyMark

SMALLEST_PAGE = 512
#: The database of every release has applied these.
FIRST_MIGRATIONS = {("players", "0001_initial"), ("tables", "0001_initial")}

_SQLITE_TABLES = """
    SELECT name FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'
"""
# Without those of extensions, which a hosting service may add to every new database.
_POSTGRESQL_TABLES = """
    SELECT relname FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND nspname = ANY(current_schemas(false))
    AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = pg_class.oid AND deptype = 'e')
"""


def require_ours(allow_newer: bool = False) -> None:
    """Raises CommandError unless the database is empty, or Cuarenta's. It changes nothing."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            require_known_schema(cursor, f"The database {name}", allow_newer)
    elif os.access(name, os.R_OK):
        try:
            with _open_read_only(Path(name)) as database:
                require_known_schema(database.cursor(), f"The database {name}", allow_newer)
        except sqlite3.DatabaseError as error:
            # `require_intact` explains a damaged file, and `restore` must be able to replace it.
            if not _is_damage(error):
                raise


def require_known_schema(cursor: Any, name: str, allow_newer: bool = False) -> None:
    if not (tables := table_names(cursor)):
        return
    applied = set()
    if "django_migrations" in tables:
        cursor.execute("SELECT app, name FROM django_migrations")
        applied = set(cursor.fetchall())
    if not applied >= FIRST_MIGRATIONS:
        example = min(tables, key=lambda table: (table.startswith(("auth_", "django_")), table))
        raise CommandError(
            f"{name} belongs to another program (it has the table {example}), so nothing was "
            "changed: set DATABASE_URL to an empty database, or to Cuarenta's own."
        )
    if not allow_newer and (unknown := applied - set(MigrationLoader(None).graph.nodes)):
        raise CommandError(
            f"{name} is from a newer release (it has the migration {'.'.join(min(unknown))}), so "
            "nothing was changed: upgrade Cuarenta, or restore an older backup into an empty "
            "database."
        )


def table_names(cursor: Any) -> set[str]:
    is_sqlite = isinstance(cursor, sqlite3.Cursor) or connection.vendor == "sqlite"
    cursor.execute(_SQLITE_TABLES if is_sqlite else _POSTGRESQL_TABLES)
    return {name for (name,) in cursor.fetchall()}


@contextmanager
def _open_read_only(file: Path) -> Iterator[sqlite3.Connection]:
    """Django's connection would switch another program's file to write-ahead logging."""
    file = file.resolve()
    # `mode=ro` would create a missing log and leave it behind. `immutable` would ignore a log.
    option = "mode=ro" if Path(f"{file}-wal").exists() else "immutable=1"
    with closing(sqlite3.connect(f"{file.as_uri()}?{option}", uri=True)) as database:
        yield database


def sqlite_files(database: Path) -> list[Path]:
    """The database, its write-ahead log and its shared memory file, if they exist."""
    files = (database.with_name(database.name + suffix) for suffix in ("", "-wal", "-shm"))
    return [file for file in files if file.exists()]


def find_damage(database: Path, check: str = "integrity_check") -> str:
    """What is wrong with an SQLite file, or "". `quick_check` is faster, but skips the indexes."""
    size, log = database.stat().st_size, database.with_name(f"{database.name}-wal")
    # SQLite takes an empty file for a new database, and a truncated page for a whole one.
    if not size:
        return "the file is empty"
    if size % SMALLEST_PAGE and not (log.exists() and log.stat().st_size):
        return "the file is cut short"
    try:
        with closing(sqlite3.connect(database)) as opened:
            (result,) = opened.execute(f"PRAGMA {check}(1)").fetchone()
    except sqlite3.DatabaseError as error:
        if _is_damage(error):
            return str(error)
        raise CommandError(f"{database} cannot be opened: {error}.") from None
    return "" if result == "ok" else result.splitlines()[-1]


def _is_damage(error: sqlite3.DatabaseError) -> bool:
    return error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def require_present() -> None:
    """Catches a command run with `sudo`, which has another data folder."""
    if settings.SQLITE_FILE and not settings.SQLITE_FILE.exists():
        raise CommandError(
            f"There is no database at {settings.SQLITE_FILE}: run this as the site's own "
            "user, or set CUARENTA_DATA_DIR."
        )


def require_intact() -> None:
    database: Path | None = settings.SQLITE_FILE
    if database and database.exists() and (damage := find_damage(database, "quick_check")):
        raise CommandError(
            f"The database {database} is damaged ({damage}): run `cuarenta restore` on a backup, "
            "or move the file away to begin with no players."
        )


def require_permissions() -> None:
    """Call this before connecting: SQLite would create its log files read-only too."""
    if database := settings.SQLITE_FILE:
        if not database.parent.exists():
            database.parent.mkdir(mode=0o700, parents=True)
        for path in (database.parent, *sqlite_files(database)):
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
    """Runs an UPDATE that matches no row. A read-only database refuses it."""
    KeyMark.objects.filter(pk=0).update(digest="")


def one_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".")


def description() -> str:
    """Includes the number of players, so that an operator notices a wrong database."""
    kind = "SQLite file" if settings.SQLITE_FILE else "PostgreSQL database"
    return f"the {kind} {settings.DATABASES['default']['NAME']} (players: {keys.player_count()})"
