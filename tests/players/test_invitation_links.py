"""A right link or code works, whatever others at the same IP address have done."""

from unittest.mock import patch

import pytest
from django.core.cache import cache
from django.test import Client

from game.circles.models import Member
from game.players.throttling import CacheCounter
from game.tables.codes import format_code
from game.tables.models import Match, Seat
from tests.daily.helpers import circle_of
from tests.harness.factories import PlayerClient
from tests.pairing.test_seeking import link_for_a_partner
from tests.players.helpers import link_of, recover, sign_up
from tests.tournaments.driver import TournamentDriver


@pytest.fixture
def exhaust(settings):
    """Makes a stranger's requests, and uses up every rate limit that they are counted in."""

    def use_up(counter, allowances, seconds):
        cache.set_many({key: most + 1 for key, most in allowances.items()}, seconds)
        return True

    def exhaust(*paths, **form):
        settings.RATE_LIMITS = True
        with patch.object(CacheCounter, "spend", use_up):
            for path in paths:
                PlayerClient().get(path)
                PlayerClient().post(path, {"name": "Intruso", **form})

    return exhaust


def test_a_table(ana, luis, rosa, exhaust):
    code = ana.invite()
    exhaust("/t/WRONG/", "/t/WRONG/join/", f"/t/{rosa.invite()}/join/")
    assert luis.get(f"/t/{code}/").status_code == 200
    luis.join(code)
    assert Seat.objects.filter(match__code=code, player=luis.id).exists()


@pytest.mark.parametrize("page", ["join/", "table/"])
def test_a_circle(ana, luis, rosa, exhaust, page):
    path = circle_of(ana)
    exhaust("/c/WRONG/", "/c/WRONG/new-link/", circle_of(rosa) + page)
    assert luis.get(path).status_code == 200
    luis.post(path + page, {"name": "Luis"})
    assert Member.objects.filter(player=luis.id).exists()


def test_a_tournament(luis, exhaust):
    tournament, other = TournamentDriver("", drawn=False), TournamentDriver("", drawn=False)
    exhaust("/tournaments/WRONG/sign-up/", f"{other.path}sign-up/")
    tournament.post("sign-up/", luis, name="Luis")
    assert "Luis" in tournament.read()


def test_a_scorekeeper(ana, luis, exhaust):
    path, other = (each.post("/scorekeeper/").url for each in (ana, luis))
    exhaust("/scorekeeper/WRONG/", other)
    assert luis.get(path).status_code == 200
    assert ana.post(path, {"call": "caida:0"}).status_code == 302


def test_a_partner(ana, luis, exhaust):
    path = link_for_a_partner(ana)
    exhaust("/seek/with/WRONG/", "/seek/")
    assert luis.get(path).status_code == 200
    assert luis.post(path, {"name": "Luis"}).status_code == 302


def test_a_link_to_another_device(ana, exhaust):
    ana.occupant()
    path = link_of(ana)
    exhaust("/continue/WRONG/", "/continue/")
    assert Client().post(path).status_code == 302


def test_a_recovery_code(ana, exhaust):
    code = sign_up(ana)
    exhaust("/account/recover/", username="ana77", code="WRONG", password="otra clave larga")
    assert recover(Client(), code).status_code == 200


def test_new_codes_have_twelve_characters_and_shorter_old_ones_still_open(ana, luis):
    assert len(ana.invite()) == 12
    Match.objects.update(code="ABCDEFGHJ")
    assert format_code("ABCDEFGHJ") == "ABC DEF GHJ"
    assert "ABC DEF GHJ" in ana.page("ABCDEFGHJ")
    assert luis.get("/t/abc-def-ghj/", follow=True).status_code == 200
