from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from game.tables.codes import format_code
from game.tables.models import Presence
from game.tables.services import presence
from tests.harness.factories import PlayerClient, code_in, shown_cards, table


def test_a_host_on_a_first_visit_gets_a_seat_and_a_cookie(db):
    browser = Client()
    page = browser.post("/invite/", {"name": "Ana"}, follow=True).text
    assert 'data-status="waiting"' in page
    assert 'data-seat="0"' in page


def test_a_chat_app_that_fetches_the_link_gets_a_preview_and_no_seat(ana):
    code = ana.invite()
    page = Client().get(f"/t/{code}/").text
    assert '<meta property="og:title" content="Ana invites you to play Cuarenta">' in page
    assert 'property="og:image" content="http://testserver/static/art/preview.jpg"' in page
    assert table(code).occupants[1].is_free


def test_two_seats_start_when_the_friend_sits_and_latecomers_watch(ana, luis, rosa):
    code = ana.invite()
    assert 'data-status="waiting"' not in luis.join(code)
    late = rosa.join(code)
    assert "took the last seat" in late
    assert shown_cards(late) == set()


def test_a_code_can_be_typed_any_way(ana, luis):
    code = ana.invite()
    for typed in (
        format_code(code).lower(),
        f" {code[:4]}-{code[4:]} ",
        f"https://x.example/t/{code}/?a=b",
    ):
        assert code_in(luis.get("/join/", {"code": typed}).url) == code
    assert code_in(luis.get(f"/t/{code.lower()}/").url) == code
    assert {luis.get("/join/", {"code": typed}).status_code for typed in ("/t//", "/t//[")} == {404}
    missing = luis.get("/join/", {"code": "nope"})
    assert (missing.status_code, 'value="nope"' in missing.text) == (404, True)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Jose\u0301   Ñ ", "José Ñ"),
        ("👨‍👩‍👧 🇪🇨", "👨‍👩‍👧 🇪🇨"),
        ("<img src=x>%(a)s{{7}}", "<img src=x>%(a)s{{7}}"),
        ("\u202eمريم\x00", "مريم"),
        ("ANA", "ANA 2"),
    ],
)
def test_names_stay_text(ana, typed, kept):
    code = ana.invite()
    PlayerClient(typed).join(code)
    assert table(code).occupants[1].name == kept
    assert kept in ana.page(code)
    assert "<img src=x>" not in ana.get(f"/t/{code}/").text + ana.get(f"/t/{code}/log/").text


@pytest.mark.parametrize(
    ("name", "cause"), [(" \u200b\u3164", "Type a name"), ("x" * 25, "up to 24")]
)
def test_a_blank_or_overlong_name_is_refused_and_the_form_is_kept(ana, name, cause):
    response = ana.post("/invite/", {"name": name, "seats": 4})
    assert cause in response.text
    assert 'value="4" checked' in response.text
    code = ana.invite()
    assert cause in PlayerClient(name).join(code)
    assert table(code).occupants[1].is_free


def test_a_localhost_link_says_so_unless_the_server_is_on_the_network(ana, settings):
    code = ana.invite()
    assert "only works on this computer" in ana.read(
        f"/t/{code}/", headers={"Host": "localhost:8000"}
    )
    settings.LAN_ORIGIN = "http://192.168.1.7:8000"
    page = ana.read(f"/t/{code}/", headers={"Host": "localhost:8000"})
    assert f"http://192.168.1.7:8000/t/{code}/" in page
    assert "only works on this computer" not in page


def test_a_public_table_is_listed_while_its_host_is_there(ana, luis, rosa):
    private, public = rosa.invite(), ana.invite(seats=4, public="on")
    rosa.page(private)
    ana.page(public)
    home = luis.read("/")
    assert (public in home, private in home) == (True, False)
    luis.join(public)
    luis.page(public)
    Presence.objects.filter(player_id=ana.id).update(
        expires_at=timezone.now() - timedelta(seconds=1)
    )
    presence.sweep()
    assert public not in rosa.read("/")
