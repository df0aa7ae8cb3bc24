"""The ``cuarenta`` console script: the same commands as ``python manage.py``."""

import os
import sqlite3
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cuarenta_site.settings")
    try:
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(f"cuarenta: {error}")
    except (OperationalError, sqlite3.DatabaseError) as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(f"cuarenta: The database cannot be used: {' '.join(str(error).split())}")
