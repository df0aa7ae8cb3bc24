"""The size of a response or a frame must not depend on whether a guess in it matches a secret."""

import gzip
import random
import re
import socket
import zlib
from dataclasses import replace
from itertools import product

import pytest
from django.utils import timezone

from game.rules import PRESETS
from game.tables.models import Match
from game.web.compression import DeflateStream, deflate
from game.web.links import qr_code
from tests.harness.factories import deal, rig
from tests.harness.tabs import Tab, close_all

GZIP = {"Accept-Encoding": "gzip"}
GUESS = "Queen of cups, King of clubs #Ao #2c held-3e held-Jb"
HANDS = ["Ao 2c 3e Jb Ko", "4b 5o 6c Qe Qc", "7o 7c 2b Ae Kb", "3o 4c 5e 6b Jo"]


@pytest.fixture(autouse=True)
def stopped_clock(monkeypatch):
    """A table says in how many seconds a bot may stand in, which would change its size."""
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)


def sizes(guest, path, **headers):
    """The distinct sizes of a few responses, which are checked to be valid gzip."""
    responses = [guest.get(path, headers=GZIP | headers) for _ in range(2)]
    assert all(b"</" in gzip.decompress(each.content) for each in responses)
    return {len(each.content) for each in responses}


@pytest.mark.parametrize("dealer", [0, 1], ids=["waiting", "to play"])
@pytest.mark.parametrize("by_eye", [False, True])
@pytest.mark.parametrize("headers", [{}, {"HX-Request": "true"}], ids=["page", "update"])
def test_a_table_has_one_size_whatever_the_hand(ana, luis, dealer, by_eye, headers):
    luis.name = "Ace of coins held-7o"
    code = deal(ana, luis, dealer=dealer, rules=replace(PRESETS["clasico"], by_eye=by_eye))
    luis.act(code, "say", text=GUESS)
    ana.page(code)
    found = set()
    for hand in HANDS:
        rig(code, hand, "")
        found |= sizes(ana, f"/t/{code}/", **headers)
    assert len(found) == 1


def test_a_page_has_one_size_whatever_the_link_that_a_name_guesses(ana, luis):
    luis.name = "/t/abcdefgh"
    deal(ana, luis)
    found = set()
    for code in ("ABCDEFGHJKMN", "Z9Y8X7W6V5U4", "222222222222"):
        Match.objects.update(code=code)
        assert f"/t/{code}/" in ana.read("/me/")
        found |= sizes(ana, "/me/?guess=/t/ABCDEF")
    assert len(found) == 1


@pytest.mark.parametrize(
    ("secret", "other"),
    [
        ("/t/ABCDEFGHJ/", "/t/Z9Y8X7W6V/"),
        ("%2Fc%2FABCDEFGHJKMNPQ%2F", "%2Fc%2FZ9Y8X7W6V5U4T3%2F"),
        ("ABC DEF GHJ KMN", "Z9Y 8X7 W6V 5U4"),
        ("ABCD-EFGH-JKMN-PQRS-TUVW", "Z9Y8-X7W6-V5U4-T3S2-RQPN"),
        ("/continue/kq3_Zr-81mPwoaLx0Vb7TtyE/", "/continue/Hs9dn2-eUc4_ifGj6RzK5uYl/"),
        ("ana.paz@example.org", "luz.rey@ejemplo.com"),
    ],
)
def test_no_part_of_a_secret_matches_a_guess(secret, other):
    for length in range(3, len(secret) + 1):
        guess = f"<p>{secret[:length]}</p><p>{secret[-length:]}</p>"
        right, wrong = (deflate(f'{guess}<a href="{each}">'.encode()) for each in (secret, other))
        assert len(right) == len(wrong)


def test_a_qr_code_does_not_match_a_guess():
    one, other = (str(qr_code(f"https://example.org/{each * 24}", "QR")) for each in "ab")
    right, wrong = (re.findall(r' d="([^"]+)"', each)[-1] for each in (one, other))
    costs = [
        len(deflate((guess + one).encode())) - len(deflate((guess + other).encode()))
        for guess in (right, wrong)
    ]
    assert costs[0] == costs[1]


def test_any_text_comes_back_whole():
    chance = random.Random(40)
    parts = ["<!--private-->", "ABCDEFGHJ", "x" * 70_000, "a@b.ec", "caída ", "<p>", " ", "\0"]
    for _ in range(100):
        text = "".join(chance.choices(parts, k=chance.randrange(12))).encode()
        assert zlib.decompressobj(wbits=-15).decompress(deflate(text)) == text


def test_any_series_of_messages_comes_back_whole_but_for_spaces():
    chance = random.Random(40)
    parts = ["<!--private-->", "ABCDEFGHJ", "x" * 40_000, "a@b.ec", "caída ", "<p>mesa</p>", "\0"]
    for bits in (9, 12, 15):
        stream, browser = DeflateStream(bits), zlib.decompressobj(wbits=-bits)
        for _ in range(100):
            text = "".join(chance.choices(parts, k=chance.randrange(12))).encode()
            received = browser.decompress(stream.deflate(text))
            assert received.replace(b" ", b"") == text.replace(b" ", b"")


def updates(guest, code, hands):
    for hand in hands:
        rig(code, hand, "")
        yield guest.get(f"/t/{code}/", headers={"HX-Request": "true"}).content


@pytest.mark.parametrize("dealer", [0, 1], ids=["waiting", "to play"])
def test_a_series_of_frames_has_the_same_sizes_whatever_the_hands(ana, luis, dealer):
    luis.name = "Ace of coins held-7o"
    code = deal(ana, luis, dealer=dealer)
    luis.act(code, "say", text=GUESS)
    ana.page(code)
    found = set()
    for hands in product(HANDS[:3], repeat=2):
        stream = DeflateStream()
        found.add(tuple(len(stream.deflate(each)) for each in updates(ana, code, hands)))
    [(first, second)] = found
    assert second < first - 500


def test_a_guess_does_not_match_a_secret_of_the_frame_before():
    def cost(guess):
        stream = DeflateStream()
        stream.deflate(b"<p>/t/ABCDEFGHJ/ <!--private-->held-7o held-Kc<!--private--></p>")
        return len(stream.deflate(guess))

    assert cost(b"ABCDEFG held-7o") == cost(b"ZYXWVUT gone+3c")


def first_frame_size(server, code, cookies):
    """The length in the header of a socket's first frame, which must be compressed."""
    headers = {
        "Host": f"127.0.0.1:{server.port}",
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "A" * 22 + "==",
        "Sec-WebSocket-Extensions": "permessage-deflate; client_max_window_bits",
        "Cookie": cookies,
    }
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    with socket.create_connection(("127.0.0.1", server.port), 30) as connection:
        connection.sendall(f"GET /ws/t/{code}/ HTTP/1.1\r\n{lines}\r\n".encode())
        with connection.makefile("rb") as answer:
            while answer.readline().strip():
                pass
            assert answer.read(2) == b"\xc1\x7e"
            return int.from_bytes(answer.read(2))


async def test_a_socket_frame_has_one_size_whatever_the_hand_and_the_token(server):
    token, found = "k3Zr81mPwoaLx0Vb7TtyEHs9dn2eUc4i", set()
    code, *cookies = server.deal("Ana", "Luis", rigged={"hand": HANDS[0], "mesa": ""})
    ana, luis = tabs = [Tab(server.port) for _ in cookies]
    for tab, cookie in zip(tabs, cookies, strict=True):
        tab.cookies["guest"] = cookie
        await tab.open(f"/t/{code}/")
        await tab.until(lambda tab: tab.socket)
    await luis.post(f"/t/{code}/say/", text=f"{token[:16]} {token[16:]} {GUESS}")
    for hand, secret in [(HANDS[0], token), (HANDS[1], token[::-1])]:
        server.python(f"from tests.harness.factories import rig; rig({code!r}, {hand!r}, '')")
        cookie = f"guest={ana.cookies['guest']}; csrftoken={secret}"
        found.add(first_frame_size(server, code, cookie))
    await close_all([tabs])
    assert len(found) == 1
