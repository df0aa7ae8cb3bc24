import asyncio
import threading
from types import SimpleNamespace

import httpx
import pytest
from django.db import OperationalError, connection

from cuarenta_site import health
from cuarenta_site.settings.backends import sqlite_file
from game.web import channel_layer

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _patient_check_of_the_tests_database(monkeypatch, settings):
    monkeypatch.setattr(health, "SECONDS", 30)
    settings.SQLITE_FILE = sqlite_file(connection.settings_dict)


def test_a_running_server_is_healthy_and_sets_no_cookie(server):
    response = httpx.get(f"{server.url}/healthz", trust_env=False, timeout=30)
    assert response.status_code == 200
    assert response.json() == {"database": "ok", "channel_layer": "ok"}
    assert not response.cookies


def test_a_failing_database_is_named_without_its_details(client, monkeypatch):
    def fail():
        raise OperationalError("no route to db.internal")

    monkeypatch.setattr(health, "_try_database", fail)
    response = client.get("/healthz")
    assert response.status_code == 503
    assert response.json() == {"database": "failed", "channel_layer": "ok"}


@pytest.mark.parametrize("is_there", [False, True], ids=["deleted", "emptied"])
def test_a_file_that_is_lost_under_open_connections_is_not_healthy(
    client, settings, tmp_path, is_there
):
    settings.SQLITE_FILE = tmp_path / "cuarenta.sqlite3"
    if is_there:
        settings.SQLITE_FILE.touch()
    assert client.get("/healthz").json()["database"] == "failed"


def test_sqlite_on_a_full_disk_is_not_healthy(client, settings, tmp_path, monkeypatch):
    settings.SQLITE_FILE = tmp_path / "cuarenta.sqlite3"
    settings.SQLITE_FILE.write_text("pages")
    assert client.get("/healthz").json()["database"] == "ok"
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=0))
    assert client.get("/healthz").json()["database"] == "failed"


def test_a_database_that_hangs_does_not_hang_the_check(client, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(health, "_try_database", released.wait)
    monkeypatch.setattr(health, "SECONDS", 0.05)
    try:
        assert client.get("/healthz").json()["database"] == "timed out"
    finally:
        released.set()


def test_a_layer_that_swallows_messages_is_not_healthy(client, monkeypatch):
    monkeypatch.setattr(
        channel_layer.get_channel_layer(), "group_send", lambda *_: asyncio.sleep(0)
    )
    monkeypatch.setattr(channel_layer, "SEND_SECONDS", 0.2)
    assert client.get("/healthz").json() == {"database": "ok", "channel_layer": "timed out"}
