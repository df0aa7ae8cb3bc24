"""Real websockets against a real server."""

import re
import time
from contextlib import ExitStack
from html import unescape

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from game.rules import Played, record_from_json, replay
from game.tables.services.presence import RELOAD_GRACE
from tests.harness.factories import offered_moves, shown_cards
from tests.harness.server import Server

TOKEN = "t" * 32


class Tab:
    def __init__(self, server, code, cookie="", language="en", origin=None):
        self.url = f"{server.url}/t/{code}/"
        self.headers = {"Cookie": f"guest={cookie}; csrftoken={TOKEN}", "Accept-Language": language}
        address = self.url.replace("http", "ws").replace("/t/", "/ws/t/")
        self.opening = connect(
            address, origin=origin or server.url, additional_headers=self.headers, proxy=None
        )
        self.frames = []

    def __enter__(self):
        self.socket = self.opening.__enter__()
        return self

    def __exit__(self, *error):
        self.socket.close()

    def until(self, wanted):
        while not (self.frames and wanted(self.frames[-1])):
            self.frames.append(unescape(self.socket.recv(timeout=30)))
        return self.frames[-1]

    def at_ply(self, ply):
        return self.until(lambda frame: ply_of(frame) >= ply)

    def play(self, client):
        data = {"move": offered_moves(self.frames[-1])[-1], "ply": ply_of(self.frames[-1])}
        client.post(
            f"{self.url}move/", data=data | {"csrfmiddlewaretoken": TOKEN}, headers=self.headers
        )


def ply_of(frame):
    return int(re.search(r'data-ply="(\d+)"', frame)[1])


@pytest.fixture
def http():
    with httpx.Client(trust_env=False, timeout=30) as client:
        yield client


@pytest.mark.oldest
def test_no_frame_of_a_whole_match_holds_a_hidden_card(server, http):
    code, *cookies = server.deal("Ana", "Luis", "Rosa", "Pepe", rules="quito")
    with ExitStack() as stack:
        languages = ["en", "es", "en", "es", "en"]
        tabs = [
            stack.enter_context(Tab(server, code, cookie, language))
            for cookie, language in zip([*cookies, ""], languages, strict=True)
        ]
        ply = 0
        while 'data-status="finished"' not in [tab.at_ply(ply) for tab in tabs][0]:  # noqa: RUF015
            (mover,) = (tab for tab in tabs if offered_moves(tab.frames[-1]))
            mover.play(http)
            ply += 1

    record = record_from_json(http.get(f"{tabs[0].url}record.json").json())
    steps = list(replay(record))
    for seat, tab in enumerate(tabs):
        assert {ply_of(frame) for frame in tab.frames} == set(range(ply + 1))
        for frame in tab.frames:
            state, events = steps[ply_of(frame)]
            visible = {*state.mesa, *(state.hands[seat] if seat < 4 else ())}
            # The play that led here is told too, and so is four of a kind.
            told = {card for event in events for card in getattr(event, "cards", ())}
            if isinstance(events[0], Played):
                told |= {events[0].play.move.card, *events[0].play.takes}
            assert shown_cards(frame) == (visible if state.winner is None else set())
            assert set(re.findall(r"\b[A2-7JQK][oceb]\b", frame)) <= visible | told
            assert record.seed not in frame
    assert "Nosotros" in tabs[1].frames[0]
    assert "Nosotros" not in tabs[0].frames[0]


@pytest.mark.parametrize(
    "origin", ["http://elsewhere.example", "http://127.0.0.1:1", "https", "null"]
)
def test_a_socket_from_another_origin_is_refused(server, origin):
    code, cookie = server.deal("Ana", 1)
    origin = server.url.replace("http", origin) if origin == "https" else origin
    with pytest.raises(InvalidStatus), Tab(server, code, cookie, origin=origin):
        pass


def test_two_tabs_both_stay_current_and_closing_one_is_not_leaving(server, http):
    code, ana, luis = server.deal("Ana", "Luis")
    with Tab(server, code, luis) as rival:
        with Tab(server, code, ana) as first:
            with Tab(server, code, ana) as second:
                first.until(lambda frame: ">away<" not in frame)
                first.play(http)
                assert shown_cards(second.at_ply(1)) == shown_cards(first.at_ply(1))
            time.sleep(RELOAD_GRACE.total_seconds() + 1.5)
            assert ">away<" not in http.get(rival.url, headers={"HX-Request": "true"}).text
        rival.until(lambda frame: ply_of(frame) == 1 and ">away<" in frame)


@pytest.mark.oldest
def test_a_socket_answers_pings_ignores_nonsense_and_closes_on_a_flood(server):
    code, cookie = server.deal("Ana", 1)
    with Tab(server, code, cookie) as tab:
        tab.at_ply(0)
        for nonsense in ('{"move": "7o"}', "", b"\xff\x00", "ping"):
            tab.socket.send(nonsense)
        assert tab.socket.recv(timeout=30) == "<!-- pong -->"
        with pytest.raises(ConnectionClosed, match="Too many"):
            for _ in range(200):
                tab.socket.send("ping")
                tab.socket.recv(timeout=30)
    with Tab(server, code, cookie) as tab, pytest.raises(ConnectionClosed, match="1009"):
        tab.at_ply(0)
        tab.socket.send("x" * 2000)
        tab.socket.recv(timeout=30)
    assert "Traceback" not in server.log


def test_after_kill_9_the_cards_are_the_same_and_the_bots_resume(http):
    with Server(CUARENTA_BOT_DELAY="60") as server:
        code, ana, _ = server.deal("Ana", 2, "Rosa", 2, clock=15)
        with Tab(server, code, ana) as tab:
            tab.at_ply(0)
            tab.play(http)
            before = tab.at_ply(1)
            server.kill()
        server.python(
            "from datetime import timedelta; from tests.harness.factories import *\n"
            f"let_time_pass({code!r}, timedelta(hours=1))"
        )
        server.environment["CUARENTA_BOT_DELAY"] = "0"
        server.start()
        with Tab(server, code, ana) as tab:
            after = tab.at_ply(2)

    def hand(frame):
        return shown_cards(frame.partition('id="hand"')[2])

    # The bot has played, and Rosa's clock has not run out.
    assert ply_of(after) == 2
    assert len(hand(before)) == 4
    assert hand(after) == hand(before)


def test_an_open_tab_sees_no_hand_once_its_seat_has_changed_hands(server, http):
    code, cookie = server.deal("Ana", 1)
    with Tab(server, code, cookie) as tab:
        assert shown_cards(tab.at_ply(0))
        server.python(
            f"Seat.objects.filter(match__code={code!r}, number=0)"
            ".update(player=Player.objects.create())\n"
            f"Match.objects.filter(code={code!r}).update(version=9)"
        )
        assert not shown_cards(tab.until(lambda frame: 'data-version="9"' in frame))


def test_signing_a_device_out_closes_its_socket(server, http):
    code, ana, _ = server.deal("Ana", "Luis")
    form = {"username": f"ana{code}", "password": "tres tristes tigres"}
    form["csrfmiddlewaretoken"] = TOKEN
    with Tab(server, code, ana) as tab:
        assert offered_moves(tab.at_ply(0))
        http.post(f"{server.url}/account/new/", data=form, headers=tab.headers)
        http.post(f"{server.url}/account/logout/", data=form, headers=tab.headers)
        with pytest.raises(ConnectionClosed):
            tab.until(lambda frame: False)
    with Tab(server, code, ana) as again:
        assert not shown_cards(again.at_ply(0))


def test_no_frame_holds_a_hidden_card_while_a_seat_moves_between_phones(server, http):
    code, ana, luis = server.deal("Ana", "Luis")
    other = httpx.get(server.url, trust_env=False).cookies["visitor"]

    def post(tab, action, **data):
        data["csrfmiddlewaretoken"] = TOKEN
        http.post(f"{tab.url}{action}/", data=data, headers=tab.headers)

    with Tab(server, code, luis) as rival, Tab(server, code, other) as phone:
        rivals = shown_cards(rival.at_ply(0))
        post(phone, "ask", seat=0)
        asked = re.search(r'"onlooker" value="(\d+)"', rival.until(lambda f: "I am Ana”" in f))[1]
        assert not shown_cards(phone.until(lambda frame: "You have asked" in frame))
        post(rival, "decide", onlooker=asked, seat=0, yes=1)
        hers = shown_cards(phone.until(offered_moves))
        with Tab(server, code, ana) as first:
            assert shown_cards(first.until(offered_moves)) == hers
            assert not shown_cards(phone.until(lambda frame: "first device" in frame))
        rival.until(lambda frame: "first device" in frame)
    assert {card for frame in rival.frames for card in shown_cards(frame)} == rivals
    assert (len(hers), hers & rivals) == (5, set())


def test_a_players_own_socket_says_when_there_is_a_notice(server):
    _, ana = server.deal("Ana", 1)
    code, luis, host = server.deal("Luis", "Rosa")
    address = f"{server.url.replace('http', 'ws')}/ws/me/"
    form = {"csrfmiddlewaretoken": TOKEN}
    headers = {"Cookie": f"guest={host}; csrftoken={TOKEN}"}
    with ExitStack() as stack:
        his, hers = (
            stack.enter_context(
                connect(address, additional_headers={"Cookie": f"guest={key}"}, proxy=None)
            )
            for key in (luis, ana)
        )
        for action in ("resign", "rematch"):
            httpx.post(
                f"{server.url}/t/{code}/{action}/", data=form, headers=headers, trust_env=False
            )
        assert his.recv(10) == "<!-- notices -->"
        hers.send("ping")
        assert hers.recv(10) == "<!-- pong -->"
