"""No change of the secret key, or of the site's address, loses a player."""

import pytest
from django.test import Client

from tests.harness.factories import code_in, deal
from tests.players.helpers import copy_of, data_of, matches_of, sign_in, sign_up, signed_in

NEW = "http://new.example"
UNRECOGNISED = "cannot recognise this browser"


def test_a_browser_moves_to_a_new_key_with_its_next_page(ana, luis, settings):
    own, theirs = deal(ana, 1), deal(luis, 1)
    sign_up(luis)
    sign_in(ana)
    absent = copy_of(luis)
    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = "new", [settings.SECRET_KEY]
    assert UNRECOGNISED not in ana.read("/")
    settings.SECRET_KEY_FALLBACKS = []
    assert (matches_of(ana), matches_of(absent)) == ({theirs}, set())
    ana.post("/account/logout/")
    assert matches_of(ana) == {own}


@pytest.mark.parametrize("wrong_keys", [1, 30])
def test_a_player_is_back_as_soon_as_the_right_key_is(ana, settings, wrong_keys):
    code, right = deal(ana, 1), settings.SECRET_KEY
    for number in range(wrong_keys):
        settings.SECRET_KEY = f"wrong {number}"
        assert UNRECOGNISED in ana.read("/about/")
    assert UNRECOGNISED not in ana.read("/")
    meanwhile = code_in(ana.post("/play/").url)
    assert matches_of(ana) == {meanwhile}
    settings.SECRET_KEY = right
    assert UNRECOGNISED not in ana.read("/")
    assert matches_of(ana) == {code}


@pytest.mark.parametrize("has_played", [False, True])
def test_a_lost_key_that_turns_up_brings_its_guests_back(ana, settings, has_played):
    codes, lost = {deal(ana, 1)}, settings.SECRET_KEY
    settings.SECRET_KEY = "new"
    ana.read("/")
    if has_played:
        codes.add(code_in(ana.post("/play/").url))
    settings.SECRET_KEY_FALLBACKS = [lost]
    page = ana.read("/me/")
    assert "signed out" not in page and ("played here as a guest" in page) == has_played
    ana.post("/account/bring/")
    assert matches_of(ana) == codes


def test_a_form_sent_with_an_unverified_cookie_keeps_it_too(ana, settings):
    code, right = deal(ana, 1), settings.SECRET_KEY
    settings.SECRET_KEY = "wrong"
    ana.post("/play/")
    settings.SECRET_KEY = right
    assert matches_of(ana) == {code}


def test_signing_out_does_not_step_back_into_the_account_by_an_old_key(ana, settings):
    deal(ana, 1)
    sign_up(ana)
    browser, lost = signed_in(), settings.SECRET_KEY
    settings.SECRET_KEY = "new"
    sign_in(browser)
    settings.SECRET_KEY_FALLBACKS = [lost]
    browser.post("/account/logout/")
    assert matches_of(browser) == set()


@pytest.fixture
def moved(db, settings):
    """The same browser at the new address, where it has no cookies."""
    settings.PUBLIC_ORIGIN, settings.OLD_ORIGINS = NEW, ["http://testserver"]
    settings.ALLOWED_HOSTS = ["testserver", "new.example"]
    return Client(headers={"Host": "new.example"})


def test_an_old_link_brings_its_player_to_the_new_address_and_asks_once(moved, ana):
    path = f"/t/{(code := deal(ana, 1))}/"
    link = ana.get(path, headers={"Accept-Language": "es"}).url
    assert link.startswith(f"{NEW}/continue/")
    assert "Cuarenta has a new address" in moved.get(link).text
    assert moved.post(link).url == path
    assert matches_of(moved) == {code} and '<html lang="es"' in moved.get(path).text
    assert moved.get(ana.get("/rules/?rules=quito").url).url == "/rules/?rules=quito"
    assert moved.get(ana.get("/", PATH_INFO="//elsewhere.example/").url).url == "/"


def test_a_browser_is_one_device_at_both_addresses_so_signing_out_holds(moved, ana, luis):
    his = deal(luis, 1)
    sign_up(ana)
    sign_in(luis)
    moved.post(luis.get("/").url)
    assert len(data_of(moved)["devices"]) == 2
    moved.post("/account/logout/")
    # The phone's owner comes next, and not the account that had borrowed it.
    moved.post(luis.get("/").url)
    assert (matches_of(moved), data_of(moved)["account"]) == ({his}, None)


def test_whoever_will_not_be_carried_still_gets_to_the_page(moved, ana):
    deal(ana, 1)
    assert 'href="/rules/">Cancel' in moved.get(ana.get("/rules/").url).text


def test_a_stranger_is_only_redirected_and_an_open_table_goes_on(moved, ana, client):
    response = client.get("/es/rules/?a=b")
    assert (response.status_code, response.url) == (302, f"{NEW}/es/rules/?a=b")
    assert 'data-status="finished"' in ana.act(deal(ana, 1), "resign")
