from contextlib import ExitStack
from dataclasses import replace

import httpx
import pytest
from django.urls import reverse
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from game.notifications.consumers import SOCKETS_PER_PLAYER
from game.players.views import TRANSFERS
from game.tables.services.creation import NEW_TABLES
from game.tables.views.actions import CHAT_LIMIT
from tests.harness.factories import PlayerClient, deal
from tests.harness.server import Server


@pytest.fixture(autouse=True)
def limits_on(settings):
    settings.RATE_LIMITS = True


def test_one_guest_runs_out_of_new_tables_but_the_office_does_not(ana, luis):
    statuses = [ana.post("/play/").status_code for _ in range(NEW_TABLES.per_player + 1)]
    assert statuses == [302] * NEW_TABLES.per_player + [429]
    assert "Wait a few minutes" in ana.post("/play/").text
    assert luis.post("/play/").status_code == 302


def test_dropping_the_cookie_or_forging_an_address_does_not_reset_a_limit(db, monkeypatch):
    monkeypatch.setattr("game.players.views.TRANSFERS", replace(TRANSFERS, per_ip=3))
    path = reverse("offer-transfer")
    forged = [{"X-Forwarded-For": f"198.51.100.{number}"} for number in range(4)]
    assert [PlayerClient().post(path, headers=each).status_code for each in forged] == [200] * 3 + [
        429
    ]
    assert PlayerClient().post(path, REMOTE_ADDR="127.0.0.2").status_code == 200


def test_talk_has_a_rate(ana, luis):
    code = deal(ana, luis)
    answers = [ana.act(code, "say", saying="clap") for _ in range(CHAT_LIMIT.per_player + 1)]
    assert ["a lot of talk" in answer for answer in answers] == [False] * CHAT_LIMIT.per_player + [
        True
    ]


def test_sockets_and_request_sizes_on_a_real_server():
    with Server(CUARENTA_RATE_LIMITS="on") as server, ExitStack() as sockets:
        code, cookie = server.deal("Ana", 1)

        def socket():
            address = f"{server.url.replace('http', 'ws')}/ws/t/{code}/"
            return connect(address, additional_headers={"Cookie": f"guest={cookie}"}, proxy=None)

        for _ in range(SOCKETS_PER_PLAYER):
            sockets.enter_context(socket())
        with pytest.raises(InvalidStatus), socket():
            pass
        response = httpx.post(
            f"{server.url}/api/v1/moves", content=b" " * 300_000, trust_env=False, timeout=30
        )
        assert (response.status_code, response.json()) == (
            413,
            {"error": "That is too large: the limit is 256 kB."},
        )
