"""No command writes to another program's database."""

import sqlite3
import sys
from contextlib import closing

import psycopg
import pytest
from django.db import connection

from cuarenta_site import cli
from tests.harness import backends
from tests.harness.operator import Operator

SHOP = "CREATE TABLE orders (id integer); INSERT INTO orders VALUES (1);"
DJANGO_SHOP = f"""{SHOP} CREATE TABLE django_migrations (app text, name text);
    INSERT INTO django_migrations VALUES ('auth', '0001_initial'), ('players', '0001_initial');"""
NEWER = f"""{DJANGO_SHOP}
    INSERT INTO django_migrations VALUES ('tables', '0001_initial'), ('tables', '0999_later');"""
COMMANDS = "serve migrate flush createsuperuser loaddata restore rotatekey shell dbshell runserver"


@pytest.mark.parametrize("command", COMMANDS.split())
@pytest.mark.parametrize(
    ("script", "cause"),
    [(SHOP, "another program"), (DJANGO_SHOP, "another program"), (NEWER, "newer release")],
    ids=["plain", "django", "newer"],
)
def test_an_sqlite_file_is_left_untouched(tmp_path, monkeypatch, command, script, cause):
    with closing(sqlite3.connect(file := tmp_path / "shop.db")) as database:
        database.executescript(script)
    before = file.read_bytes()
    monkeypatch.setitem(connection.settings_dict, "NAME", file)
    monkeypatch.setattr(connection, "vendor", "sqlite")
    monkeypatch.setattr(sys, "argv", ["cuarenta", command])
    monkeypatch.setattr("django.setup", lambda: None)
    with pytest.raises(SystemExit, match=cause):
        cli.main()
    assert file.read_bytes() == before and list(tmp_path.iterdir()) == [file]


@pytest.mark.journey
def test_a_postgresql_database_is_left_untouched(tmp_path):
    with backends.Postgres() as postgres:
        url = postgres.new_database()
        with psycopg.connect(url, autocommit=True) as database:
            database.execute(DJANGO_SHOP)
            for command in ("serve", "migrate"):
                said = Operator(tmp_path, DATABASE_URL=url).is_refused(command)
                assert "another program (it has the table orders)" in said
            tables = database.execute("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'")
            assert tables.fetchone() == (2,)
