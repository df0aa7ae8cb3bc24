import re

import pytest
from django.contrib.auth.models import User
from django.test import Client

from game.players.models import Player
from tests.daily.helpers import circle_of, score
from tests.harness.factories import PlayerClient, advance, deal
from tests.players.helpers import (
    PASSWORD,
    copy_of,
    data_of,
    delete,
    link_of,
    matches_of,
    recover,
    recovery_code,
    sign_in,
    sign_up,
    signed_in,
)

OTHER = "un trigal entero"


def test_an_account_has_all_that_the_guest_had(ana):
    code = deal(ana, 1)
    ana.post("/settings/", {"deck": "french", "language": "es"})
    ana.cookies["lessons"] = "match"
    sign_up(ana)
    data = data_of(signed_in())
    assert [match["code"] for match in data["matches"]] == [code]
    assert (data["settings"]["deck"], data["language"]) == ("french", "es")
    assert data["lessons"] == data_of(ana)["lessons"] != []


@pytest.mark.parametrize("typed", ["ángel", "ANGEL", " Angel ", "A\u0301ngel"])
def test_usernames_ignore_case_accents_and_spaces(ana, luis, typed):
    sign_up(ana, "Ángel")
    assert sign_in(Client(), typed).status_code == 302
    assert "taken" in luis.post("/account/new/", {"username": typed, "password": PASSWORD}).text


@pytest.mark.parametrize(
    ("username", "password", "cause"),
    [
        ("a b", PASSWORD, "no spaces"),
        ("x" * 25, PASSWORD, "up to 24"),
        ("Ana77", "short", "too short"),
        ("Ana77", "password", "too common"),
        ("Ana77", "", "Type the password"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_the_username(ana, username, password, cause):
    response = ana.post("/account/new/", {"username": username, "password": password})
    assert response.status_code == 400
    assert cause in response.text
    assert f'value="{username}"' in response.text
    assert not User.objects.exists()


def test_a_second_tap_shows_the_same_recovery_code(ana):
    assert sign_up(ana, ticket="t") == sign_up(ana, ticket="t")


def test_a_recovery_code_works_once_and_is_replaced(ana):
    code, first = deal(ana, 1), sign_up(ana)
    second = recovery_code(recover(phone := Client(), first.lower().replace("-", " ")))
    assert matches_of(phone) == {code}
    assert recover(Client(), first).status_code == 403
    assert sign_in(Client()).status_code == 403
    assert recover(Client(), second, PASSWORD).status_code == 200


@pytest.mark.parametrize("how", ["change", "recover"])
def test_after_a_new_password_no_earlier_cookie_or_link_opens_the_account(ana, how):
    match, as_guest = deal(ana, 1), copy_of(ana)
    code = sign_up(ana)
    laptop, link = signed_in(), link_of(ana)
    before = copy_of(laptop)
    if how == "change":
        laptop.post("/account/password/", {"present": PASSWORD, "password": OTHER})
    else:
        recover(laptop, code)
    assert matches_of(laptop) == {match}
    assert "signed out from another device" in ana.read("/")
    assert [matches_of(each) for each in (ana, as_guest, before)] == [set()] * 3
    assert Client().post(link).status_code == 404


def test_signing_out_leaves_a_fresh_guest_and_a_dead_cookie(ana):
    code = deal(ana, 1)
    ana.post("/settings/", {"deck": "french"})
    sign_up(ana)
    before = copy_of(ana)
    ana.post("/account/logout/")
    assert matches_of(ana) == matches_of(before) == set()
    assert data_of(ana)["settings"]["deck"] == "spanish"
    assert matches_of(signed_in()) == {code}


@pytest.mark.parametrize("brings", [True, False])
def test_signing_in_on_a_phone_that_has_played_asks_first(ana, luis, brings):
    hers, his = deal(ana, 1), deal(luis, 1)
    sign_up(ana)
    assert "Are these matches yours?" in sign_in(luis, follow=True).text
    assert matches_of(ana) == {hers}
    luis.post("/account/bring/", {} if brings else {"apart": "1"})
    assert matches_of(ana) == matches_of(luis) == ({hers, his} if brings else {hers})
    luis.post("/account/logout/")
    assert matches_of(luis) == (set() if brings else {his})


def test_devices_are_listed_and_one_can_be_signed_out(ana, luis):
    code = deal(ana, 1)
    sign_up(ana)
    sign_up(luis, "Luis")
    agent = "Mozilla/5.0 (Android 13; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0"
    phone = signed_in(headers={"User-Agent": agent})
    page = ana.read("/account/")
    assert "Firefox Mobile, Android" in page
    _, handle = re.findall(r'name="device" value="([^"]+)"', page)
    luis.post("/account/devices/", {"device": handle})
    assert matches_of(phone) == {code}
    ana.post("/account/devices/", {"device": handle})
    assert (matches_of(phone), matches_of(ana)) == (set(), {code})


def test_guessing_is_limited_but_locks_nobody_out(ana, settings):
    code = sign_up(ana)
    ana.post("/account/logout/")
    settings.RATE_LIMITS = True
    answers = [
        sign_in(Client(REMOTE_ADDR=f"10.0.0.{address}"), password="guess").status_code
        for address in range(4)
        for _ in range(11)
    ]
    assert answers == ([403] * 10 + [429]) * 3 + [429] * 11
    assert sign_in(ana).status_code == 302
    assert recover(Client(REMOTE_ADDR="10.0.0.9"), code).status_code == 200


def test_deleting_the_data_deletes_the_account_and_twice_is_no_error(ana):
    deal(ana, 1)
    sign_up(ana)
    phone, second_tap = signed_in(), copy_of(ana)
    assert delete(ana).status_code == delete(second_tap).status_code == 302
    assert (User.objects.count(), Player.objects.count(), matches_of(phone)) == (0, 0, set())
    assert sign_in(Client()).status_code == 403


def test_an_account_is_offered_once_there_is_something_to_lose_and_no_means_no(ana):
    circle = circle_of(ana)
    assert "account-offer" not in ana.read(circle)
    advance(deal(ana, 1))
    assert "account-offer" in ana.read(circle)
    ana.post("/account/decline/")
    (phone := PlayerClient()).post(link_of(ana))
    assert "account-offer" not in ana.read(circle) + phone.read(circle)


def test_any_page_renews_the_cookies(ana, luis):
    ana.post("/settings/", {"deck": "french"})
    sign_up(ana)
    cookies = ana.get(f"/t/{deal(luis, 1)}/").cookies
    assert {cookies[name]["max-age"] for name in ("guest", "known")} == {400 * 24 * 3600}


def test_a_setting_changed_on_one_device_holds_on_the_other(ana):
    score(ana, 4)
    sign_up(ana)
    signed_in().post("/settings/", {"deck": "numeral"})
    assert data_of(ana)["settings"]["deck"] == "numeral"


def test_signing_in_closes_the_sockets_of_a_visitor_who_only_watched(ana, monkeypatch):
    sign_up(ana)
    watcher, closed = PlayerClient(), []
    monkeypatch.setattr(
        "game.players.channel_groups.disconnect", lambda *whose: closed.append(whose)
    )
    sign_in(watcher)
    assert closed == [(watcher.id, [watcher.id])]
