"""The ``cuarenta`` console script: the same commands as ``python manage.py``."""

import os
import sqlite3
import sys

from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError, ManagementUtility, get_commands
from django.db import OperationalError

# Every other command, including any new one, first checks whose database it is.
APPS_WITHOUT_DATABASE = {"game.rules", "game.bots"}
COMMANDS_WITHOUT_DATABASE = {"check", "collectstatic", "diffsettings", "findstatic"}


class Utility(ManagementUtility):
    def fetch_command(self, subcommand: str) -> BaseCommand:
        command = super().fetch_command(subcommand)
        wants_help = self.argv[1] == "help" or {"-h", "--help"} & set(self.argv)
        if apps.ready and not wants_help and _uses_database(subcommand):
            # Imported here, because it needs the models.
            from .ops import db_checks

            # An SQLite backup copies the whole file, so it need not know the schema.
            db_checks.require_ours(allow_newer=subcommand == "backup")
        return command


def _uses_database(name: str) -> bool:
    return not (name in COMMANDS_WITHOUT_DATABASE or get_commands()[name] in APPS_WITHOUT_DATABASE)


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cuarenta_site.settings")
    try:
        Utility(sys.argv).execute()
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(f"cuarenta: {error}")
    except (OperationalError, sqlite3.DatabaseError) as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(f"cuarenta: The database cannot be used: {' '.join(str(error).split())}")
