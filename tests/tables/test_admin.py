import re

import pytest
from django.contrib.auth.models import Permission, User
from django.test import Client

from game.players.models import Player
from game.tables.models import Match
from tests.harness.factories import SEED, PlayerClient, advance, deal, table

MATCHES, PLAYERS = "/admin/tables/match/", "/admin/players/player/"


@pytest.fixture
def operator(db):
    client = Client()
    client.force_login(User.objects.create(username="op", is_staff=True, is_superuser=True))
    return client


def act(client, page, action, key):
    return client.post(page, {"action": action, "_selected_action": key}, follow=True)


def test_a_match_is_found_by_code_link_or_name(operator, ana, luis, rosa):
    code, other = deal(ana, luis), deal(rosa, 1)
    for typed in (code, f" {code[:3]} {code[3:].lower()}", f"https://x.example/t/{code}/", "lui"):
        found = operator.get(MATCHES, {"q": typed}).text
        assert code in found and other not in found
    found = operator.get(PLAYERS, {"q": code}).text
    assert "Luis" in found and "Rosa" not in found


def test_a_name_is_found_whatever_its_case_and_accents(operator, ana):
    angel = PlayerClient("Ángel Muñoz (2)")
    code, other = deal(angel, 1), deal(ana, 1)
    angel.post("/circles/", {"title": "Primos", "name": angel.name})
    for typed in ("ángel", "ANGEL", "a\u0301ngel", " munoz (2"):
        assert angel.name in operator.get(PLAYERS, {"q": typed}).text
        assert "Primos" in operator.get("/admin/family/circle/", {"q": typed}).text
        found = operator.get(MATCHES, {"q": typed}).text
        assert code in found and other not in found
    assert angel.name not in operator.get(PLAYERS, {"q": "a.gel[\\"}).text


def test_no_page_shows_a_seed_or_a_card(operator, ana, luis):
    code = deal(ana, luis)
    advance(code, 3)
    match = f"{MATCHES}{table(code).id}"
    for path in (MATCHES, f"{match}/change/", f"{match}/history/", f"{PLAYERS}{ana.id}/change/"):
        response = operator.get(path)
        assert response.status_code == 200
        assert SEED[:16] not in response.text
        assert not re.search(r"(?<![\w-])[A2-7JQK][oceb](?![\w-])", response.text)


@pytest.mark.parametrize(
    "query",
    [
        f"{MATCHES}?seed__startswith=4",
        f"{MATCHES}?snapshot__contains=7o",
        f"{PLAYERS}?seats__match__seed__startswith=4",
    ],
)
def test_a_filter_cannot_ask_about_a_secret(operator, query):
    assert operator.get(query).status_code == 400


def test_a_match_cannot_be_edited_or_deleted(operator, ana, luis):
    match = f"{MATCHES}{table(deal(ana, luis)).id}"
    assert operator.post(f"{match}/change/", {"status": "finished"}).status_code == 403
    assert operator.post(f"{match}/delete/", {"post": "yes"}).status_code == 403


def test_a_hidden_name_and_its_chat_leave_every_table(operator, ana, luis):
    code = deal(ana, luis)
    luis.act(code, "say", text="something rude")
    act(operator, PLAYERS, "hide_name", luis.id)
    page = ana.page(code)
    assert "Luis" not in page and "rude" not in page
    assert Player.objects.get(id=luis.id).name == ""
    assert table(code).seat_of(luis.id) == 1


def test_an_unlisted_table_leaves_the_list_and_keeps_its_link(operator, ana, luis):
    code = ana.invite(public="on")
    ana.page(code)
    assert code in luis.read("/tables/")
    act(operator, MATCHES, "unlist", table(code).id)
    assert code not in luis.read("/tables/")
    luis.join(code)
    assert table(code).status == "playing"


def test_staff_who_may_only_view_cannot_moderate(ana, client):
    viewer = User.objects.create(username="viewer", is_staff=True)
    viewer.user_permissions.set(Permission.objects.filter(codename="view_match"))
    client.force_login(viewer)
    act(client, MATCHES, "unlist", table(ana.invite(public="on")).id)
    assert Match.objects.get().public


def test_a_guest_is_sent_to_the_login(ana):
    assert ana.get(MATCHES).url.startswith("/admin/login/")


def test_logins_are_limited_for_each_address_even_without_cookies(db, settings):
    settings.RATE_LIMITS = True
    statuses = [Client().post("/admin/login/").status_code for _ in range(11)]
    assert statuses == [200] * 10 + [429]
    assert Client(REMOTE_ADDR="192.0.2.9").post("/admin/login/").status_code == 200
