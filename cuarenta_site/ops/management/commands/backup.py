from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from cuarenta_site.ops import backups, db_checks, keys


class Command(BaseCommand):
    help = "Writes the database and the keys to one file. The site may be running."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "target",
            nargs="?",
            default=".",
            help="a file, or a folder in which to make a dated one",
        )

    def handle(self, *args: Any, target: str, **options: Any) -> None:
        db_checks.require_present()
        db_checks.require_intact()
        # With the wrong secret key in the backup, no player would be recognised after a restore.
        keys.require_own()
        path = Path(target).expanduser().absolute()
        try:
            if path.is_dir() or target.endswith("/"):
                path.mkdir(mode=0o700, parents=True, exist_ok=True)
                path = backups.dated_path(path, "cuarenta")
            elif path.exists() and not path.is_file():
                raise CommandError(f"{path} is not an ordinary file: choose another name.")
            backups.write(path)
        except OSError as error:
            raise CommandError(f"{path} cannot be written ({error.strerror}).") from None
        self.stdout.write(f"Backed up {db_checks.description()} and the keys to {path}")
