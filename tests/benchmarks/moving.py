"""python -m tests.benchmarks.moving [MATCHES]: times the move from SQLite to PostgreSQL."""

import sys
import tempfile
import time
from pathlib import Path

import psutil

from tests.harness.backends import Postgres
from tests.harness.operator import Operator

FILL = """
from tests.benchmarks.load.archive import store_copies
from tests.harness.factories import *
advance(deal(PlayerClient("Ana"), PlayerClient("Luis"))); store_copies({})
"""


def cpu_seconds(postgres):
    """Of the commands that have ended, and of the database's connections that have."""
    times = (psutil.Process(pid).cpu_times() for pid in (None, postgres.process.pid))
    return sum(each.children_user + each.children_system for each in times)


def main(matches=10_000):
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres:
        small = Operator(Path(folder))
        large = Operator(Path(folder), DATABASE_URL=postgres.new_database())
        small.does("migrate")
        print(f"{matches} matches, {small.asks(FILL.format(matches - 1))} moves")
        backup = Path(folder, "backup.zip")
        for name, operator, command in (
            ("SQLite", small, "backup"),
            ("PostgreSQL", large, "restore"),
            ("PostgreSQL", large, "backup"),
        ):
            began, spent = time.monotonic(), cpu_seconds(postgres)
            operator.does(command, backup)
            took = time.monotonic() - began
            print(
                f"{command} on {name}: {took:.1f} s, {cpu_seconds(postgres) - spent:.1f} s of CPU"
            )
        print(f"{backup.stat().st_size / 1e6:.0f} MB", large.asks("print(Match.objects.count())"))


main(*map(int, sys.argv[1:]))
