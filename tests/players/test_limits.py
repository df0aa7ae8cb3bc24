from contextlib import ExitStack

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from game.players.sockets import SOCKETS_PER_GUEST
from game.tables.loaders import WRONG_CODES
from game.tables.services.opening import NEW_TABLES
from game.tables.views.actions import REMARKS
from tests.harness.cast import Guest, deal
from tests.harness.server import Server


@pytest.fixture(autouse=True)
def limits_on(settings):
    settings.RATE_LIMITS = True


def test_one_guest_runs_out_of_new_tables_but_the_office_does_not(ana, luis):
    statuses = [ana.post("/play/").status_code for _ in range(NEW_TABLES.per_guest + 1)]
    assert statuses == [302] * NEW_TABLES.per_guest + [429]
    assert "Wait a few minutes" in ana.post("/play/").text
    assert luis.post("/play/").status_code == 302


def test_past_the_limit_a_guess_learns_nothing_but_a_player_still_plays(ana, luis):
    others, own = deal(luis, 1), deal(ana, 1)
    assert {ana.get("/t/WRONG/").status_code for _ in range(WRONG_CODES.per_guest)} == {404}
    for code in ("WRONG", others):
        assert ana.get(f"/t/{code}/").status_code == 429
        assert ana.post(f"/t/{code}/move/").status_code == 429
    assert ana.get(f"/t/{own}/").status_code == 200


def test_dropping_the_cookie_or_forging_an_address_does_not_reset_the_limit(db):
    for number in range(WRONG_CODES.per_address + 1):
        response = Guest().get(
            "/t/WRONG/", headers={"X-Forwarded-For": f"198.51.100.{number % 250}"}
        )
    assert response.status_code == 429
    assert Guest().get("/t/WRONG/", REMOTE_ADDR="127.0.0.2").status_code == 404


def test_talk_has_a_rate(ana, luis):
    code = deal(ana, luis)
    answers = [ana.act(code, "say", saying="clap") for _ in range(REMARKS.per_guest + 1)]
    assert ["a lot of talk" in answer for answer in answers] == [False] * REMARKS.per_guest + [True]


def test_sockets_and_request_sizes_on_a_real_server():
    with Server(CUARENTA_RATE_LIMITS="on") as server, ExitStack() as sockets:
        code, cookie = server.deal("Ana", 1)

        def socket():
            address = f"{server.url.replace('http', 'ws')}/ws/t/{code}/"
            return connect(address, additional_headers={"Cookie": f"guest={cookie}"}, proxy=None)

        for _ in range(SOCKETS_PER_GUEST):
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
