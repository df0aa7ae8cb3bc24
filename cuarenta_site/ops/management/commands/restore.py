import os
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path
from tempfile import mkdtemp
from typing import Any
from zipfile import ZipFile

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection

from cuarenta_site.ops import backups, db_checks, disk, keys, revocations, schema, subprocesses
from cuarenta_site.ops.backups import Manifest
from cuarenta_site.settings import key_files
from cuarenta_site.sqlite.locks import write_lock

REVIVED = (
    "deleted players are back, signed-out devices are signed in, and replaced passwords (also "
    "the admin's), recovery codes, secret links and secret keys work again. Tell your players."
)


class Command(BaseCommand):
    help = (
        "Replaces the database, SQLite or PostgreSQL, with a backup's, and brings its keys back. "
        "What was there is saved first. The site may be running."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("backup", type=Path, help="a file made by `cuarenta backup`")

    def handle(self, *args: Any, backup: Path, **options: Any) -> None:
        db_checks.require_permissions()
        try:
            settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
            with disk.temporary_folder(settings.DATA_DIR) as folder:
                self._restore(backup.expanduser(), folder)
        except OSError as error:
            raise CommandError(f"{error.filename or backup}: {error.strerror}.") from None
        except DatabaseError as error:
            cause = db_checks.one_line(error)
            raise CommandError(f"The database refused it, and is as it was: {cause}.") from None

    def _restore(self, backup: Path, folder: Path) -> None:
        copy, secret_keys, daily_keys, vapid_keys = _unpack(backup, folder)
        if settings.SQLITE_FILE:
            # The new pages are written to the write-ahead log first, and then to the file.
            disk.require_space(settings.SQLITE_FILE.parent, 2 * copy.stat().st_size)
        was_damaged = self._move_damaged_files()
        had_players = not was_damaged and self._save_present_database(copy)
        is_same = had_players and Manifest.of_site().is_same_database(Manifest.of_sqlite(copy))

        replaced = None if was_damaged else _collect_revocations()
        carried = subprocesses.call_on_copy(copy, revocations.apply, replaced)
        if forgotten := [
            key for key in secret_keys if replaced and revocations.is_forgotten_key(key)
        ]:
            secret_keys = [key for key in secret_keys if key not in forgotten]
            # The backup may name a forgotten key as its own, and `serve` would ask for that key.
            subprocesses.call_on_copy(copy, keys.mark, keys.current())
        # The keys go first: if the database then fails, they have done no harm.
        keep_ours = had_players or was_damaged or bool(forgotten)
        needs_restart = self._restore_keys(secret_keys, daily_keys, keep_ours)
        if vapid_keys not in ([], [settings.VAPID_KEY]):
            # The backup's push subscriptions work only with its own key.
            key_files.write(settings.VAPID_KEY_FILE, vapid_keys)
            needs_restart = True
        _replace_database(copy)

        self.stdout.write(f"Restored {backup} into {db_checks.description()}.")
        self._report_revocations(backup, carried, is_same and replaced is not None)
        # A running site keeps the file that it opened, even if that was deleted or moved.
        if needs_restart or not had_players:
            self.stdout.write("If the site is running, restart it.")

    def _move_damaged_files(self) -> bool:
        database = settings.SQLITE_FILE
        if not database or not (files := db_checks.sqlite_files(database)):
            return False
        # A log without its database counts as damage: a running site may still write to it.
        if database.exists() and not db_checks.find_damage(database):
            return False
        folder = Path(mkdtemp(prefix="damaged-", dir=database.parent))
        for file in files:
            file.rename(folder / file.name)
        self.stdout.write(f"The damaged database is now in {folder}")
        return True

    def _save_present_database(self, copy: Path) -> bool:
        """Returns False if it has no players, and so is not worth saving."""
        if settings.SQLITE_FILE:
            with closing(sqlite3.connect(copy)) as database, connection.cursor() as cursor:
                others = db_checks.table_names(cursor) - db_checks.table_names(database.cursor())
            if others := others - schema.all_table_names():
                raise CommandError(
                    f"{settings.SQLITE_FILE} also has another program's table, {min(others)}, "
                    "which a restore would delete, so nothing was changed: move the file away."
                )
        if not keys.player_count():
            return False
        if not Manifest.of_sqlite(copy).oldest_players:
            raise CommandError(
                "That backup has no players, and would empty this site, so nothing was changed."
            )
        backups.write(saved := backups.dated_path(settings.DATA_DIR, "before-restore"))
        self.stdout.write(f"To undo this, restore {saved}")
        return True

    def _restore_keys(self, secret: list[str], daily: list[str], keep_ours: bool) -> bool:
        """Returns True if a running site lacks one of the keys."""
        ours = settings.KEYS if keep_ours and not settings.KEY_IS_NEW else []
        kept = list(dict.fromkeys([*ours, *secret]))
        is_lacking = not set(secret) <= set(keys.accepted())
        if kept and not settings.KEY_IS_GIVEN:
            key_files.write(settings.KEY_FILE, kept)
        elif is_lacking:
            self.stderr.write(
                "CUARENTA_SECRET_KEY is not this backup's key. Add the lines of the backup's "
                "secret_key file to CUARENTA_OLD_SECRET_KEYS before you start the site."
            )
        if daily:
            key_files.write(settings.DAILY_KEY_FILE, daily)
        return is_lacking or daily not in ([], [settings.DAILY_KEY])

    def _report_revocations(self, backup: Path, carried: dict[str, int], is_same: bool) -> None:
        with ZipFile(backup) as archive:
            made_at = f"{datetime(*archive.getinfo(backups.DATABASE).date_time):%Y-%m-%d %H:%M}"
        if carried:
            counts = ", ".join(f"{kind}: {count}" for kind, count in carried.items())
            self.stdout.write(f"Carried over from the replaced database: {counts}.")
        if not (is_same or carried):
            self.stdout.write(
                f"No later state of this database could be read, so whatever was revoked after "
                f"{made_at} has come back: {REVIVED}"
            )
        elif Manifest.of_backup(backup) is None:
            self.stdout.write(
                "Release 1.2 kept no record of deleted players, or of replaced passwords, recovery "
                f"codes and secret links. Any between {made_at} and the upgrade have come back."
            )


def _unpack(backup: Path, folder: Path) -> tuple[Path, list[str], list[str], list[str]]:
    """Returns the database, checked and migrated, and the secret, daily and VAPID keys."""
    try:
        copy = backups.extract_database(backup, folder)
        secret_keys, daily_keys = backups.read_keys(backup)
        vapid_keys = backups.read_vapid_key(backup)
    except backups.ZIP_ERRORS:
        raise CommandError(
            f"{backup} is not a whole backup made by `cuarenta backup`, so nothing was changed."
        ) from None
    if damage := db_checks.find_damage(copy):
        raise CommandError(f"{backup} is damaged ({damage}), so nothing was changed.")
    with closing(sqlite3.connect(copy)) as database:
        db_checks.require_known_schema(database.cursor(), str(backup))
    try:
        subprocesses.call_on_copy(copy, schema.upgrade)
    except CommandError as error:
        raise CommandError(
            f"The copy could not be migrated, so nothing was changed: {error}"
        ) from None
    return copy, secret_keys, daily_keys, vapid_keys


def _collect_revocations() -> dict[str, Any] | None:
    """None if the present database is an empty SQLite file, or one that cannot be upgraded."""
    if settings.SQLITE_FILE and not connection.introspection.table_names():
        return None
    try:
        schema.upgrade()
        return revocations.collect()
    except DatabaseError:
        # An SQLite file is replaced whole, but PostgreSQL's tables must be ready for the rows.
        if not settings.SQLITE_FILE:
            raise
        return None


def _replace_database(copy: Path) -> None:
    """Uses one transaction, so a running site sees all of the backup or none of it."""
    if database := settings.SQLITE_FILE:
        connection.close()
        with disk.explain_full_disk(database.parent), write_lock(database):
            _match_page_size(copy, database)
            backups.copy_sqlite(copy, database)
        if os.geteuid() == 0:
            os.chown(database, database.parent.stat().st_uid, -1)
    else:
        # Imported here, because only a site on PostgreSQL has psycopg.
        from cuarenta_site.ops.postgresql_copy import from_sqlite

        from_sqlite(copy)


def _match_page_size(copy: Path, target: Path) -> None:
    """SQLite cannot copy pages of another size into a database with a write-ahead log."""
    with closing(sqlite3.connect(copy)) as one, closing(sqlite3.connect(target)) as other:
        (size,) = other.execute("PRAGMA page_size").fetchone()
        if one.execute("PRAGMA page_size").fetchone() != (size,):
            one.executescript(f"PRAGMA journal_mode=DELETE; PRAGMA page_size={size}; VACUUM")
