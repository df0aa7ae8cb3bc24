import os

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from cuarenta_site.settings import environment
from tests.harness.operator import Operator

URL = "postgresql://ana:pa$$word@localhost/cuarenta?sslmode=require&application_name=a;b#c"


@pytest.fixture
def settings_file(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", {"CUARENTA_DATA_DIR": str(tmp_path)})
    return tmp_path / "settings.env"


def test_the_settings_file_is_read_as_it_was_written_and_the_environment_wins(settings_file):
    lines = ["\ufeff# Ours", "", f"DATABASE_URL={URL}", "export A = 'b c' ", "B=file", "C=${A} & D"]
    settings_file.write_text("\r\n".join(lines))
    os.environ["B"] = "environment"
    environment.read_file()
    found = [os.environ[name] for name in ("DATABASE_URL", "A", "B", "C")]
    assert found == [URL, "b c", "environment", "${A} & D"]


@pytest.mark.parametrize("line", ["DATABASE_URL", "DATABASE_URL: x", 'A="b', URL])
def test_a_line_that_cannot_be_read_is_not_skipped(settings_file, line):
    settings_file.write_text(f"A=b\n{line}\n")
    with pytest.raises(ImproperlyConfigured, match=r"Line 2 of .*settings\.env"):
        environment.read_file()


def test_a_settings_file_that_is_named_must_exist(settings_file):
    os.environ["CUARENTA_SETTINGS"] = str(settings_file)
    with pytest.raises(ImproperlyConfigured, match="No such file"):
        environment.read_file()


def test_only_a_public_site_gets_a_daily_key_of_its_own_and_keeps_it(tmp_path):
    operator, key = Operator(tmp_path), "print(settings.DAILY_KEY)"
    key = f"from django.conf import settings; {key}"
    assert operator.asks(key) == ""
    (tmp_path / "settings.env").write_text("CUARENTA_URL=https://cuarenta.example")
    private = operator.asks(key)
    assert len(private) > 40 and private == (tmp_path / "daily_key").read_text()


def test_a_commit_reaches_the_disk_or_gives_up_waiting(db):
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA fullfsync" if is_sqlite else "SHOW lock_timeout")
        assert cursor.fetchone()[0] == (1 if is_sqlite else "5s")
