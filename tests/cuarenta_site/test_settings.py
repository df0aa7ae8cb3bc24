import os
import re

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connection

from cuarenta_site.settings import environment
from tests.harness.operator import Operator
from tests.harness.server import ROOT

URL = "postgresql://ana:pa$$word@localhost/cuarenta?sslmode=require&application_name=a;b#c"


@pytest.fixture
def settings_file(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", {"CUARENTA_DATA_DIR": str(tmp_path)})
    return tmp_path / "settings.env"


def test_the_settings_file_is_read_as_it_was_written_and_the_environment_wins(settings_file):
    lines = ["\ufeff# Ours", "", f"DATABASE_URL={URL}", "export cuarenta_contact = 'b c' "]
    lines += ["CUARENTA_URL=file", "CUARENTA_DAILY_KEY=${CUARENTA_URL} & D"]
    settings_file.write_text("\r\n".join(lines))
    os.environ["CUARENTA_URL"] = "environment"
    environment.read_file()
    found = [os.environ[f"CUARENTA_{name}"] for name in ("CONTACT", "URL", "DAILY_KEY")]
    assert found == ["b c", "environment", "${CUARENTA_URL} & D"]
    assert os.environ["DATABASE_URL"] == URL


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("DATABASE_URI", "DATABASE_URL"),
        ("FAMILY_ONLY", "CUARENTA_FAMILY_ONLY"),
        ("CUARENTA_ULR", "CUARENTA_URL"),
    ],
)
def test_a_misspelt_setting_is_not_left_out_in_silence(settings_file, typed, meant):
    settings_file.write_text(f"{typed}=on")
    with pytest.raises(ImproperlyConfigured, match=f"Line 1 .* {typed}.* {meant}"):
        environment.read_file()


def test_the_file_takes_every_setting_of_the_manual():
    listed = re.findall(r"^\| `(\w+)`", (ROOT / "docs/settings.md").read_text("utf-8"), re.M)
    assert set(listed) == {*environment.NAMES, "CUARENTA_SETTINGS"}


def test_workers_read_the_same_file_though_it_moves_the_data_folder(settings_file, monkeypatch):
    monkeypatch.setattr(environment, "user_data_path", lambda _: settings_file.parent)
    os.environ.clear()
    settings_file.write_text(f"CUARENTA_DATA_DIR={settings_file.parent / 'elsewhere'}")
    assert environment.read_file() == environment.read_file() == settings_file


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("HTTPS://Cuarenta.Example:443/", "https://cuarenta.example"),
        ("https://caída.example", "https://xn--cada-wpa.example"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_an_origin_is_written_as_a_browser_sends_it(monkeypatch, typed, origin):
    monkeypatch.setenv("CUARENTA_URL", typed)
    assert environment.origin("CUARENTA_URL") == origin


@pytest.mark.parametrize("typed", ["a.example:80o0", "a.example,b.example", "a b", "ana@a.example"])
def test_an_origin_that_no_browser_could_send_is_refused(monkeypatch, typed):
    monkeypatch.setenv("CUARENTA_URL", f"https://{typed}")
    with pytest.raises(ImproperlyConfigured, match="CUARENTA_URL must be an origin"):
        environment.origin("CUARENTA_URL")


@pytest.mark.parametrize("line", ["DATABASE_URL", "DATABASE_URL: x", 'A="b', URL])
def test_a_line_that_cannot_be_read_is_not_skipped(settings_file, line):
    settings_file.write_text(f"CUARENTA_CONTACT=b\n{line}\n")
    with pytest.raises(ImproperlyConfigured, match=r"Line 2 of .*settings\.env must look"):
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
