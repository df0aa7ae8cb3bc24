"""A new player who reads Spanish starts with J, Q and K. Nobody's deck changes by itself."""

import re
import uuid

import pytest
from django.test import Client

from game.players import player_data
from game.players.models import Player
from game.players.signing import signed

pytestmark = pytest.mark.django_db


def browser(language, **cookies):
    client = Client(headers={"Accept-Language": language})
    client.cookies.load(cookies)
    return client


def deck(client):
    page = client.get("/me/settings/").text
    return re.search(r'name="deck" value="(\w+)" aria-pressed="true"', page)[1]


@pytest.mark.parametrize(
    ("first", "then", "kept"), [("es", "en", "french"), ("en", "es", "spanish")]
)
def test_the_first_language_picks_the_deck_for_good(first, then, kept):
    client = browser(first)
    assert deck(client) == kept
    client.post("/settings/", {"language": then})
    client.post("/settings/", {"pace": "fast"})
    assert deck(client) == kept
    client.post("/settings/", {"deck": "sicilian"})
    assert deck(client) == "sicilian"


def test_a_spanish_address_counts_as_reading_spanish():
    client = browser("en")
    client.get("/es/")
    client.post("/play/")
    assert deck(client) == "french"


@pytest.mark.parametrize("had", ["a player", "a key", "lessons"])
def test_a_browser_from_an_earlier_release_keeps_the_spanish_deck(had):
    key = Player.objects.create().id if had == "a player" else uuid.uuid4()
    client = browser("es", **{"lessons": "match"} if had == "lessons" else {"guest": signed(key)})
    assert deck(client) == "spanish"
    client.post("/play/")
    assert deck(client) == "spanish"


def test_signing_in_from_a_new_browser_keeps_the_deck():
    browser("es").post("/settings/", {"pace": "fast"})
    newcomer, veteran = Player.objects.get(), Player.objects.create()
    player_data.merge(newcomer.id, veteran.id)
    assert deck(browser("es", guest=signed(veteran.id))) == "spanish"
