"""Only one connection writes or checkpoints at a time, which avoids SQLite's WAL-reset bug."""

import shutil
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest
from django.db import IntegrityError, OperationalError
from django.db.utils import ConnectionHandler

from cuarenta_site.settings.backends import database
from cuarenta_site.sqlite.locks import write_lock, writer_queue

HOLD_LOCK = """
import sys
from cuarenta_site.sqlite.locks import write_lock
with write_lock(sys.argv[1]):
    print("locked", flush=True)
    input()
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "cuarenta.sqlite3"


@pytest.fixture
def connection(path, django_db_blocker):
    config = database("", path.parent)
    config["OPTIONS"]["timeout"] = 0.02
    with (
        django_db_blocker.unblock(),
        closing(ConnectionHandler({"default": config})["default"]) as db,
    ):
        db.cursor().execute("CREATE TABLE item (id INTEGER PRIMARY KEY)")
        yield db


def is_locked(path):
    def try_lock():
        with write_lock(path, timeout=0):
            pass

    with ThreadPoolExecutor(1) as thread:
        return isinstance(thread.submit(try_lock).exception(), sqlite3.OperationalError)


def stored_ids(path):
    with closing(sqlite3.connect(path)) as reader:
        return [row[0] for row in reader.execute("SELECT id FROM item")]


@contextmanager
def locked_by_another_process(path):
    command = [sys.executable, "-c", HOLD_LOCK, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline() == b"locked\n"
            yield
        finally:
            process.kill()


def test_every_kind_of_write_waits_for_another_process_but_a_read_does_not(connection, path):
    cursor = connection.cursor()
    with locked_by_another_process(path):
        for statement in (
            "BEGIN IMMEDIATE",
            "INSERT INTO item VALUES (1)",
            "/* SELECT */ delete from item",
            "WITH one AS (SELECT 1) INSERT INTO item SELECT * FROM one",
            "PRAGMA wal_checkpoint",
            "VACUUM",
        ):
            with pytest.raises(OperationalError, match="database is locked"):
                cursor.execute(statement)
        with pytest.raises(OperationalError, match="database is locked"):
            cursor.executemany("INSERT INTO item VALUES (%s)", [[1]])
        with pytest.raises(sqlite3.OperationalError, match="database is locked"):
            cursor.executescript("SELECT 1; INSERT INTO item VALUES (1)")
        assert cursor.execute(" select count(*) from item").fetchone() == (0,)
    # The process was killed, and that released its lock.
    cursor.execute("INSERT INTO item VALUES (1)")
    assert stored_ids(path) == [1]


@pytest.mark.parametrize("ending", ["commit", "rollback", "close"])
def test_a_transaction_holds_the_lock_until_it_has_ended(connection, path, ending):
    connection.cursor().execute("BEGIN IMMEDIATE")
    connection.cursor().execute("INSERT INTO item VALUES (1)")
    assert is_locked(path)
    getattr(connection, ending)()
    assert not is_locked(path)


def test_a_write_that_returns_rows_commits_before_the_lock_is_released(connection, path):
    cursor = connection.cursor().execute("INSERT INTO item VALUES (1), (2), (3), (4) RETURNING id")
    assert (stored_ids(path), is_locked(path)) == ([1, 2, 3, 4], False)
    rows = [cursor.fetchone(), *cursor.fetchmany(2), *cursor.fetchall()]
    assert (sorted(rows), cursor.fetchone()) == ([(1,), (2,), (3,), (4,)], None)
    assert list(cursor.execute("SELECT 7")) == [(7,)]


def test_a_failed_write_releases_the_lock(connection, path):
    with pytest.raises(IntegrityError):
        connection.cursor().execute("INSERT INTO item VALUES (1), (1)")
    assert not is_locked(path)


def test_closing_does_not_checkpoint_while_another_connection_is_open(connection, path):
    with closing(connection.copy()) as other:
        other.cursor().execute("INSERT INTO item VALUES (1)")
        size = path.stat().st_size
    assert path.stat().st_size == size
    connection.close()
    assert path.stat().st_size > size


def test_the_thread_that_holds_the_lock_can_also_write_through_django(connection, path):
    with write_lock(path):
        connection.cursor().execute("INSERT INTO item VALUES (1)")
        assert is_locked(path)
    assert not is_locked(path)


def test_writers_get_the_lock_in_the_order_of_their_arrival(path):
    order = []

    def write(number):
        with write_lock(path, timeout=60):
            order.append(number)

    with ThreadPoolExecutor(8) as threads:
        with write_lock(path):
            for number in range(8):
                threads.submit(write, number)
                while len(writer_queue(path.parent.resolve())) < number + 2:
                    time.sleep(0.001)
        write("the first writer again")
    assert order == [*range(8), "the first writer again"]


def test_a_link_to_the_database_has_the_same_lock_and_no_file_is_made(path):
    link = path.parent / "elsewhere/link.sqlite3"
    link.parent.mkdir()
    link.symlink_to(path)
    with write_lock(link):
        assert is_locked(path)
    assert set(path.parent.rglob("*")) == {link.parent, link}


def test_a_deleted_folder_is_a_database_error(connection, path):
    shutil.rmtree(path.parent)
    with pytest.raises(OperationalError, match="No such file"):
        connection.cursor().execute("INSERT INTO item VALUES (1)")


def test_dbshell_is_read_only_because_it_cannot_take_the_lock(connection):
    command, _ = connection.client.settings_to_cmd_args_env(connection.settings_dict, [])
    assert "-readonly" in command
