import asyncio
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from cuarenta_site.ops import db_checks
from game.daily.seeds import PUBLISHED_KEY
from tests.harness import backends
from tests.harness.operator import Operator
from tests.harness.server import Server, lay_empty_database
from tests.harness.tabs import ROOT, close_all, live_table, next_move

PUBLIC = {"CUARENTA_URL": "https://cuarenta.example"}


def rows_of(folder):
    with closing(sqlite3.connect(folder / "cuarenta.sqlite3")) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            name: database.execute(f"SELECT * FROM {name}").fetchall()
            for (name,) in tables
            if name not in ("sqlite_sequence", "django_migrations")
        }


def test_a_backup_makes_the_same_site_on_another_machine(site, tmp_path):
    said = site.does("backup", f"{tmp_path}/backups/", **PUBLIC)
    assert f"(players: {len(rows_of(site.folder)['players_player'])})" in said
    (backup,) = (tmp_path / "backups").iterdir()
    assert backup.stat().st_mode & 0o077 == 0
    other = Operator(tmp_path / "elsewhere")
    other.does("restore", backup, **PUBLIC)
    assert rows_of(other.folder) == rows_of(site.folder)
    for key in ("secret_key", "daily_key", "vapid_key"):
        assert (other.folder / key).read_text() == (site.folder / key).read_text()


@pytest.mark.parametrize("is_made_anew", [False, True])
def test_a_site_whose_database_was_deleted_under_it_needs_a_restart(site, tmp_path, is_made_anew):
    database, backup = site.folder / "cuarenta.sqlite3", tmp_path / "backup.zip"
    with ZipFile(backup, "w") as archive:
        for name in (database.name, "secret_key"):
            archive.write(site.folder / name, name)
    database.unlink()
    if is_made_anew:
        with closing(sqlite3.connect(database)) as by_the_site:
            by_the_site.execute("PRAGMA journal_mode=WAL")
    else:
        (site.folder / "cuarenta.sqlite3-wal").write_bytes(b"its latest moves")
    assert "restart it" in site.does("restore", backup)
    assert is_made_anew or list(site.folder.glob("damaged-*/cuarenta.sqlite3-wal"))


def test_a_slip_of_the_hand_destroys_nothing(site, tmp_path):
    database, before = site.folder / "cuarenta.sqlite3", rows_of(site.folder)
    assert "not a backup" in site.is_refused("backup", database)
    with ZipFile(broken := tmp_path / "broken.zip", "w") as archive:
        archive.writestr("cuarenta.sqlite3", database.read_bytes()[:8192])
        archive.writestr("secret_key", "another")
    assert "nothing was changed" in site.is_refused("restore", broken)
    assert rows_of(site.folder) == before


@pytest.mark.journey
async def test_a_running_site_is_backed_up_and_restored_and_that_can_be_undone(tmp_path):
    with Server() as server:
        operator, backup = Operator(server.folder), tmp_path / "backup.zip"
        tabs = await live_table(server.port, people=2, seats=2, four_of_a_kind_wins="false")

        async def ply():
            return int(ROOT.search((await tabs[0].get(tabs[0].path)).text)[2])

        await next_move(tabs)
        await asyncio.to_thread(operator.does, "backup", backup)
        await next_move(tabs)
        said = await asyncio.to_thread(operator.does, "restore", backup)
        assert "restart" not in said and await ply() == 1
        # Open pages are made to ask again, which is when they believe an older table.
        async with asyncio.timeout(20):
            while not all(tab.drops for tab in tabs):
                await asyncio.sleep(0.1)
        (undo,) = server.folder.glob("before-restore-*.zip")
        await asyncio.to_thread(operator.does, "restore", undo)
        assert await ply() == 2
        await close_all([tabs])


@pytest.mark.journey
def test_a_restore_mends_a_damaged_database_and_a_lost_key(site, tmp_path):
    before, key = rows_of(site.folder), (site.folder / "secret_key").read_text()
    site.does("backup", tmp_path / "backup.zip")
    (site.folder / "cuarenta.sqlite3").write_bytes(b"nonsense" * 512)
    (site.folder / "secret_key").unlink()
    site.does("restore", tmp_path / "backup.zip")
    assert (rows_of(site.folder), (site.folder / "secret_key").read_text()) == (before, key)
    (kept,) = site.folder.glob("damaged-*/cuarenta.sqlite3")
    assert kept.read_bytes() == b"nonsense" * 512


EVERYTHING = """
from django.apps import apps
from hashlib import sha256
import json
for model in apps.get_models(include_auto_created=True):
    rows = sorted(json.dumps(row, sort_keys=True, default=str) for row in model.objects.values())
    print(model._meta.label, len(rows), sha256(str(rows).encode()).hexdigest())
"""


@pytest.mark.journey
@pytest.mark.skipif(not backends.are_installed(), reason=backends.MISSING)
def test_every_row_goes_to_postgresql_and_back(site, tmp_path):
    site.asks(r"Player.objects.create(name='Ñ\t\\N 🃏', preferences={'a': 'b\n\\'})")
    before = site.asks(EVERYTHING)
    site.does("backup", tmp_path / "small.zip")
    with backends.Postgres() as postgres:
        large = Operator(tmp_path / "large", DATABASE_URL=postgres.new_database())
        assert "100%" in large.run("restore", tmp_path / "small.zip").stderr
        assert large.asks(EVERYTHING) == before
        large.does("backup", tmp_path / "large.zip")
        large.asks(
            "from tests.harness.factories import *; advance(deal(PlayerClient('Ana'), 1), 2)"
        )
        (large.folder / "secret_key").unlink()
        assert "secret_key is missing" in large.is_refused("backup", tmp_path)
        assert not (large.folder / "secret_key").exists()
    back = Operator(tmp_path / "back")
    back.does("restore", tmp_path / "large.zip")
    assert back.asks(EVERYTHING) == before


def zip_as_release_1_2(site, path, **more):
    with ZipFile(path, "w") as archive:
        for name in ("cuarenta.sqlite3", "secret_key"):
            archive.write(site.folder / name, name)
        for name, content in more.items():
            archive.writestr(name, content)
    return path


@pytest.mark.journey
def test_only_the_same_database_may_overwrite_a_backup(site, tmp_path):
    old, new = (zip_as_release_1_2(site, tmp_path / name) for name in ("old.zip", "new.zip"))
    site.does("backup", new)
    before = old.read_bytes(), new.read_bytes()
    returning = rows_of(site.folder)["players_player"][0]
    (site.folder / "cuarenta.sqlite3").unlink()
    site.does("migrate")
    assert "another database" in site.is_refused("backup", new)
    # The secret key has stayed, so a browser comes back with the same player id.
    key = next(value for value in returning if len(str(value)) == 32)
    site.asks(f"Player.objects.create(id={key!r})")
    assert "another database" in site.is_refused("backup", old)
    assert (old.read_bytes(), new.read_bytes()) == before
    assert "has come back" in site.does("restore", old)


def test_an_index_that_disagrees_with_its_table_is_damage(tmp_path):
    with closing(sqlite3.connect(file := tmp_path / "db")) as database:
        database.executescript(
            "CREATE TABLE t (a, b); CREATE INDEX i ON t (a); INSERT INTO t VALUES (1, 2);"
            "PRAGMA writable_schema=ON;"
            "UPDATE sqlite_master SET sql = 'CREATE INDEX i ON t (b)' WHERE name = 'i'"
        )
    assert "missing from index" in db_checks.find_damage(file)


@pytest.mark.journey
def test_the_published_daily_key_reaches_no_public_site(site, tmp_path):
    site.does("backup", tmp_path / "new.zip", CUARENTA_DAILY_KEY=PUBLISHED_KEY)
    with ZipFile(tmp_path / "new.zip") as archive:
        assert "daily_key" not in archive.namelist()
    old = zip_as_release_1_2(site, tmp_path / "old.zip", daily_key=PUBLISHED_KEY)
    public, ask = Operator(tmp_path / "public", **PUBLIC), "from django.conf import settings as s"
    private = public.asks(ask := f"{ask}; print(s.DAILY_KEY)")
    public.does("restore", old)
    assert public.asks(ask) == private
    (public.folder / "daily_key").write_text(PUBLISHED_KEY)
    assert len(public.asks(ask)) > 40
    assert public.asks(ask, CUARENTA_DAILY_KEY=PUBLISHED_KEY) == PUBLISHED_KEY


def test_a_backup_without_players_does_not_empty_a_site(site, tmp_path):
    (folder := tmp_path / "new").mkdir()
    lay_empty_database(folder)
    with ZipFile(backup := tmp_path / "empty.zip", "w") as archive:
        archive.write(folder / "cuarenta.sqlite3", "cuarenta.sqlite3")
        archive.write(site.folder / "secret_key", "secret_key")
    assert "has no players" in site.is_refused("restore", backup)
