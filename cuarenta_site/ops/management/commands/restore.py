from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from cuarenta_site.ops import backups, db_checks, keys
from cuarenta_site.settings import key_files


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
            with TemporaryDirectory(prefix=".restoring-", dir=settings.DATA_DIR) as folder:
                copy, secret, daily = backups.unpack(backup.expanduser(), Path(folder))
                if not settings.SQLITE_FILE:
                    call_command("migrate", interactive=False, verbosity=0)
                was_damaged = self._put_damage_aside()
                had_players = not was_damaged and self._save_what_is_there()
                # The keys first: if the database then fails, they have done no harm.
                needs_restart = self._bring_keys(secret, daily, had_players or was_damaged)
                backups.put_in_place(copy)
        except OSError as error:
            raise CommandError(f"{error.filename or backup}: {error.strerror}.") from None
        except DatabaseError as error:
            cause = db_checks.one_line(error)
            raise CommandError(f"The database refused it, and is as it was: {cause}.") from None
        self.stdout.write(f"Restored {backup} into {db_checks.description()}.")
        # A running site keeps open the file that it had, even if that was deleted or put aside.
        if needs_restart or not had_players:
            self.stdout.write("If the site is running, restart it.")

    def _put_damage_aside(self) -> bool:
        database = settings.SQLITE_FILE
        if not database or not (files := db_checks.with_logs(database)):
            return False
        # A log without its database was left by a site that may still be writing to both.
        if database.exists() and not db_checks.damage_in(database):
            return False
        aside = Path(mkdtemp(prefix="damaged-", dir=database.parent))
        for file in files:
            file.rename(aside / file.name)
        self.stdout.write(f"The damaged database is now in {aside}")
        return True

    def _save_what_is_there(self) -> bool:
        if not keys.players():
            return False
        backups.write(saved := backups.dated(settings.DATA_DIR, "before-restore"))
        self.stdout.write(f"To undo this, restore {saved}")
        return True

    def _bring_keys(self, secret: list[str], daily: list[str], were_used: bool) -> bool:
        """Keys that have signed cookies stay good. True if a running site would lack one."""
        ours = settings.KEYS if were_used and not settings.KEY_IS_NEW else []
        kept = list(dict.fromkeys([*ours, *secret]))
        is_lacking = not set(secret) <= set(keys.held())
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
