"""A lent phone, a page left open and a request without cookies never cost anyone their data."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from game.pages.cleanup import CleanupJob
from game.players.models import Player
from tests.harness.factories import PlayerClient, code_in, deal
from tests.harness.server import ROOT
from tests.players.helpers import (
    copy_of,
    data_of,
    delete,
    finish_lesson,
    hidden_fields,
    link_of,
    matches_of,
    send_without_cookies,
    sign_in,
    sign_up,
    signed_in,
)


def choices_of(browser):
    data = data_of(browser)
    return data["settings"]["deck"], data["language"], data["lessons"]


@pytest.mark.parametrize(
    "path", ["/me/delete/", "/daily/name/", "/invite/", "/continue/", "/account/new/", "/settings/"]
)
def test_a_page_left_open_by_a_borrower_does_nothing_as_the_owner(ana, rosa, path):
    sign_up(ana)
    deal(rosa, 1)
    before = data_of(rosa)
    sign_in(rosa)
    page = hidden_fields(rosa.get("/me/delete/"))
    rosa.post("/account/logout/")
    response = rosa.post(path, page | {"confirm": "on", "name": "Ana", "deck": "numeral"})
    assert (response.status_code, data_of(rosa)) == (409, before)
    assert "Nothing was changed" in response.text


def test_a_table_left_open_cannot_resign_for_the_next_player(ana, rosa):
    code = deal(ana, rosa)
    sign_up(ana)
    page = hidden_fields(rosa.get(f"/t/{code}/"))
    sign_in(rosa)
    assert rosa.post(f"/t/{code}/resign/", page).status_code == 409


def test_no_template_writes_the_csrf_token_without_the_player():
    for path in (ROOT / "templates").rglob("*.html"):
        assert not re.search(r'name="csrfmiddlewaretoken"', path.read_text("utf-8")), path


def test_a_page_is_refused_for_a_new_player_on_a_deleted_players_key(ana):
    sign_up(ana)
    page = hidden_fields(ana.get("/me/delete/"))
    delete(signed_in())
    code = code_in(ana.post("/play/").url)
    assert ana.post("/me/delete/", page | {"confirm": "on"}).status_code == 409
    assert matches_of(ana) == {code}


def test_a_visitors_page_still_works_after_another_tab_made_them_a_player(db):
    page = hidden_fields((browser := Client()).get("/"))
    codes = {code_in(browser.post("/play/", page).url) for _ in range(2)}
    assert matches_of(browser) == codes


def test_two_taps_by_a_visitor_make_one_player(db):
    (browser := Client()).get("/")
    for tap in (copy_of(browser), copy_of(browser)):
        tap.post("/play/")
    assert Player.objects.count() == 1
    # Neither response has arrived.
    assert len(matches_of(browser)) == 2


@pytest.mark.parametrize("leave", ["/account/logout/", "/me/delete/"])
def test_a_second_tap_on_leaving_does_not_reach_the_owner(ana, rosa, leave):
    sign_up(ana)
    sign_up(rosa, "Rosa")
    sign_in(rosa)
    second_tap = copy_of(rosa)
    rosa.post(leave, {"confirm": "on"})
    assert second_tap.post(leave, {"confirm": "on"}).status_code == 409
    assert data_of(rosa)["account"]["username"] == "Rosa"


def test_an_owner_who_has_played_no_match_gets_everything_back(ana):
    sign_up(ana)
    (phone := Client()).post("/settings/", {"deck": "numeral", "language": "es"})
    finish_lesson(phone, "run")
    sign_in(phone)
    assert choices_of(phone) == choices_of(ana) == ("spanish", "en", [])
    phone.post("/account/logout/")
    assert choices_of(phone) == ("numeral", "es", ["run"])


def test_someone_who_only_chose_a_setting_is_not_asked_about_matches(ana):
    sign_up(ana)
    (phone := Client()).post("/settings/", {"language": "en"})
    assert "also played" not in phone.get(link_of(ana)).text
    assert sign_in(phone).url == "/"


@pytest.mark.parametrize("method", ["get", "post"])
@pytest.mark.parametrize("path", ["/", "/es/", "/play/", "/settings/", "/nowhere/"])
def test_a_request_without_cookies_leaves_the_player_as_they_are(ana, method, path):
    code = deal(ana, 1)
    ana.post("/settings/", {"language": "en"})
    send_without_cookies(ana, path, method)
    assert matches_of(ana) == {code}
    assert '<html lang="en"' in ana.read("/")


@pytest.mark.parametrize("browser_class", [PlayerClient, Client])
def test_the_cookies_of_an_earlier_release_become_the_players(db, browser_class):
    browser = browser_class()
    browser.cookies.load({"prefs": "deck:french", "lessons": "match.run", "django_language": "es"})
    browser.get("/")
    assert browser.cookies["prefs"].value == browser.cookies["lessons"].value == ""
    assert choices_of(browser) == ("french", "es", ["match", "run"])


@pytest.mark.parametrize("cookie", ["aside", "unverified"])
def test_a_phone_lent_under_an_earlier_release_goes_back_to_its_owner(ana, rosa, cookie):
    code = deal(rosa, 1)
    sign_up(ana)
    phone = signed_in()
    phone.cookies[cookie] = rosa.cookies["guest"].value
    phone.get("/")
    phone.post("/account/logout/")
    assert matches_of(phone) == {code}


def test_signing_out_keeps_a_key_that_is_its_players_only_way_back(ana, luis):
    hers, his = deal(ana, 1), deal(luis, 1)
    ana.cookies["guest"] = f"{ana.cookies['guest'].value}.{luis.cookies['guest'].value}"
    for expected in (hers, his):
        ana.post("/account/logout/")
        assert matches_of(ana) == {expected}


def test_lessons_are_kept_for_as_long_as_the_cookie_lasts(db):
    finish_lesson(browser := Client(), "run")
    for days, players in ((399, 1), (401, 0)):
        then = timezone.now() - timedelta(days=days)
        Player.objects.update(created_at=then, seen_on=timezone.localdate(then))
        CleanupJob().step()
        assert Player.objects.count() == players
    assert data_of(browser)["lessons"] == []
