"""What would lose players or moves gets one sentence, and an exit."""

import sqlite3
from contextlib import closing

import pytest

from tests.harness.operator import Operator
from tests.harness.server import free_port

DATABASE = "cuarenta.sqlite3"


def refusal(site, **variables):
    return site.is_refused("serve", "--port", free_port(), **variables)


def test_a_missing_key_is_not_replaced_by_any_command(site):
    (site.folder / "secret_key").unlink()
    assert "secret_key is missing" in site.is_refused("backup", site.folder)
    said = refusal(site)
    assert "secret_key is missing" in said and "cuarenta restore" in said
    assert not (site.folder / "secret_key").exists()


@pytest.mark.parametrize(("key", "cause"), [("\n", "is empty"), ("another", "is not the key")])
def test_a_key_that_is_not_the_databases_own(site, key, cause):
    (site.folder / "secret_key").write_text(key)
    assert f"secret_key {cause}" in refusal(site)


@pytest.mark.parametrize(
    "harm",
    [
        lambda whole: b"",
        lambda whole: whole[:-9],
        lambda whole: whole[: len(whole) // 8192 * 4096],
        lambda whole: whole[:8192] + b"\xff" * 40960 + whole[49152:],
    ],
    ids=["emptied", "clipped", "halved", "overwritten"],
)
def test_a_damaged_database_is_left_as_it_is(site, harm):
    file = site.folder / DATABASE
    file.write_bytes(harmed := harm(file.read_bytes()))
    assert f"{DATABASE} is damaged" in refusal(site)
    assert file.read_bytes() == harmed


def test_a_database_or_a_backup_of_a_newer_release(site, tmp_path):
    with closing(sqlite3.connect(site.folder / DATABASE)) as database, database:
        row = "tables", "0999_later", "2030-01-01"
        database.execute("INSERT INTO django_migrations (app, name, applied) VALUES (?, ?, ?)", row)
    assert "from a newer release" in refusal(site)
    site.does("backup", backup := tmp_path / "newer.zip")
    other = Operator(tmp_path / "elsewhere")
    assert "newer.zip is from a newer release" in other.is_refused("restore", backup)
    assert not (other.folder / DATABASE).exists()


def test_a_read_only_database(site):
    (site.folder / DATABASE).chmod(0o444)
    assert f"{DATABASE} is read-only" in refusal(site)
    assert not (site.folder / f"{DATABASE}-wal").exists()


def test_a_static_folder_that_cannot_be_written(site, tmp_path):
    (static := tmp_path / "static").mkdir(0o555)
    assert f"in {static} (Permission denied)" in refusal(site, CUARENTA_STATIC_DIR=str(static))
