import pytest
from django.test import Client

from game.words.decks import DECKS
from tests.harness.factories import deal, shown_cards


@pytest.mark.parametrize("deck", DECKS)
def test_the_deck_can_change_in_the_middle_of_a_match(ana, deck):
    code = deal(ana, 1)
    cards = shown_cards(ana.page(code))
    page = ana.post("/settings/", {"deck": deck, "next": f"/t/{code}/"}, follow=True).text
    assert shown_cards(page) == cards
    assert [other for other in DECKS if f"cards/{other}.svg" in page] == [deck]


def test_the_language_is_the_browsers_until_it_is_switched(db):
    browser = Client(headers={"Accept-Language": "es-EC,es;q=0.9,en;q=0.8"})
    assert '<html lang="es"' in browser.get("/").text
    assert '<html lang="en"' in browser.post("/settings/", {"language": "en"}, follow=True).text


def test_unknown_settings_and_other_sites_are_ignored(ana):
    response = ana.post(
        "/settings/", {"deck": "tarot", "pace": "fast", "next": "//elsewhere.example"}
    )
    assert response.url == "/"
    assert 'data-pace="fast"' in ana.read("/")


def test_a_forged_cookie_is_nobody(ana):
    code, forger = deal(ana, 1), Client()
    forger.cookies["guest"] = f"{ana.id.hex}:forged"
    assert shown_cards(forger.get(f"/t/{code}/").text) == set()


def test_another_programs_cookie_of_the_same_name_is_not_taken_for_ours(ana):
    deal(ana, 1)
    cookies = f"guest={ana.cookies['guest'].value}; prefs=€; unverified=€"
    response = Client().get("/", headers={"Cookie": cookies.encode().decode("latin-1")})
    assert response.cookies.output().isascii()
    assert ana.get("/").cookies.output().isascii()
