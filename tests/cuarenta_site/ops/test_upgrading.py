"""An upgrade that is killed at any point is finished by the next start."""

import json
import shutil
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from tests.cuarenta_site.ops.conftest import STORED
from tests.harness import backends
from tests.harness.operator import Operator

pytestmark = pytest.mark.journey

# The newest has today's schema, and so no upgrade to interrupt.
RELEASES = sorted(path.stem for path in STORED.glob("*.sqlite3"))[:-1]
# A point is just before a migration is recorded, or just after. Each child dies at a later one.
KILL_AT_MANY_POINTS = """
import itertools, os
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

record = MigrationRecorder.record_applied
for kills in itertools.count():
    point = kills * (kills + 1) // 2
    connection.close()
    if not os.fork():
        passed = itertools.count()
        def record_or_die(*arguments):
            if next(passed) == point: os.kill(os.getpid(), 9)
            record(*arguments)
            if next(passed) == point: os.kill(os.getpid(), 9)
        MigrationRecorder.record_applied = record_or_die
        call_command("migrate", verbosity=0, backup=False)
        os._exit(0)
    if (status := os.wait()[1]) != 9:
        break
print(kills, status)
"""
COUNTS = "print(Player.objects.count(), Match.objects.count(), LoggedMove.objects.count())"


def stored_site(folder, release, **variables):
    folder.mkdir()
    shutil.copy(STORED / f"{release}.sqlite3", folder / "cuarenta.sqlite3")
    key = json.loads((STORED / f"{release}.json").read_bytes())["secret_key"]
    (folder / "secret_key").write_text(key)
    return Operator(folder, **variables)


def counts_in(file):
    with closing(sqlite3.connect(file)) as database:
        tables = "players_player", "tables_match", "tables_loggedmove"
        return " ".join(
            str(database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]) for table in tables
        )


def assert_survives_kills(site, counts):
    kills, status = site.asks(KILL_AT_MANY_POINTS).split()
    assert int(kills) >= 2 and status == "0"
    site.does("migrate", "--check")
    assert site.asks(COUNTS) == counts


@pytest.mark.parametrize("release", RELEASES[:3])
def test_a_killed_upgrade_on_sqlite(tmp_path, release):
    site = stored_site(tmp_path / "data", release)
    assert_survives_kills(site, counts_in(site.folder / "cuarenta.sqlite3"))


LOAD_OLD_DATABASE = """
import sqlite3, os
from unittest.mock import patch
from cuarenta_site.ops import postgresql_copy, schema
from django.db.migrations.loader import MigrationLoader
file = os.environ["CUARENTA_DATA_DIR"] + "/cuarenta.sqlite3"
query = "SELECT app, name FROM django_migrations ORDER BY id"
keys = sqlite3.connect(file).execute(query).fetchall()
schema.apply_migrations(keys)
with patch.object(postgresql_copy, "apps", MigrationLoader(None).project_state(keys).apps):
    postgresql_copy.from_sqlite(file)
"""


@pytest.mark.parametrize("release", RELEASES[:3])
def test_a_killed_upgrade_on_postgresql_and_the_backup_before_it(tmp_path, release):
    with backends.Postgres() as postgres:
        site = stored_site(tmp_path / "data", release, DATABASE_URL=postgres.new_database())
        counts = counts_in(site.folder / "cuarenta.sqlite3")
        site.asks(LOAD_OLD_DATABASE)
        site.does("backup", tmp_path / "old.zip")
        with ZipFile(tmp_path / "old.zip") as archive:
            assert counts_in(archive.extract("cuarenta.sqlite3", tmp_path)) == counts
        assert_survives_kills(site, counts)


def test_a_database_that_an_earlier_release_left_half_upgraded_is_backed_up_and_finished(tmp_path):
    site = stored_site(tmp_path / "data", "1.1")
    site.asks(
        "from django.db import connection as c; from cuarenta_site.ops import schema\n"
        "schema.apply_migrations([('players', '0006_blocks_and_bars')])\n"
        "c.cursor().execute(\"DELETE FROM django_migrations WHERE name = '0006_blocks_and_bars'\")"
    )
    assert "before upgrading" in site.does("migrate")
    (backup,) = (site.folder / "backups").iterdir()
    with ZipFile(backup) as archive:
        assert counts_in(archive.extract("cuarenta.sqlite3", tmp_path)) == site.asks(COUNTS)
