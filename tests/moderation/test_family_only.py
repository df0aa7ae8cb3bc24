"""A site with CUARENTA_FAMILY_ONLY=on."""

import re

import pytest
from django.test import Client

from game.tables.models import Match
from tests.daily.helpers import circle_of, score
from tests.harness.crawler import crawl
from tests.harness.factories import PlayerClient, code_in, seated, table
from tests.pairing.seekers import seek
from tests.players.helpers import sign_up

PUBLIC_PARTS = re.compile(
    r"/seek/|/players/\w+/|/blocked/|/report/|/daily/name/|\"/tables/|name=\"public\""
    r"|stranger|\bpublic(ly)?\b|leaderboard|world list|open tables|\blisted|list it|\bblock(ed)?\b"
    r"|\breports?\b|play a person|\b(find|look\w*) [\w ]*rival|against people|with people or"
    r"|desconocid|\bpúblic|clasificación|mundial|mesas abiertas|bloque[ao]|denunci"
    r"|busca\w* [\w ]*rival|contra personas",
    re.I,
)


@pytest.mark.parametrize("language", ["en", "es"])
def test_no_page_mentions_what_is_turned_off(db, settings, language):
    ana, luis = (
        PlayerClient(name, headers={"Accept-Language": language}) for name in ("Ana", "Luis")
    )
    sign_up(ana)
    listed, played = ana.invite(public="on"), seated(ana, luis, public=True)
    ana.act(played, "resign")
    ana.act(rated := code_in(ana.post("/ratings/play/").url), "resign")
    score(ana, 4)
    ana.post("/daily/name/", {"name": "Ana"}, follow=True)
    seek(ana)
    start = ["/", circle_of(ana, luis), *(f"/t/{code}/" for code in (listed, played, rated))]
    settings.FAMILY_ONLY = True
    for browser in (ana, Client(headers={"Accept-Language": language})):
        pages = crawl(browser, *start)
        assert {"/me/", "/about/", "/ratings/", "/daily/", "/invite/"} <= pages.keys()
        mentions = {
            (path, text[max(0, found.start() - 40) : found.end() + 40])
            for path, text in pages.items()
            if path != "/me/data.json"
            for found in PUBLIC_PARTS.finditer(text)
        }
        assert not mentions, "\n".join(map(str, sorted(mentions)))


def test_the_public_parts_refuse_and_rated_bots_remain(ana, luis, settings):
    sign_up(ana)
    seek(luis)
    settings.FAMILY_ONLY = True
    seek(ana)
    assert not Match.objects.exists()
    for path in ("/seek/", "/players/ana77/", "/players/ana77/report/", "/me/blocked/"):
        assert Client().get(path).status_code == 404
    assert "nothing public" in ana.post("/invite/", {"name": "Ana", "public": "on"}).text
    assert "nothing public" in ana.act(ana.invite(), "publish", public="on")
    assert ana.post("/ratings/play/").status_code == 302


def test_a_table_that_was_listed_becomes_private(ana, luis, rosa, settings):
    code = ana.invite(public="on", seats=4)
    settings.FAMILY_ONLY = True
    luis.join(code)
    luis.act(code, "say", text="ya llegué")
    assert "ya llegué" in ana.page(code)
    settings.FAMILY_ONLY = False
    assert code not in rosa.read("/tables/")


def test_the_rematch_of_a_listed_table_is_private(ana, luis, settings):
    ana.act(code := seated(ana, luis, public=True), "resign")
    settings.FAMILY_ONLY = True
    for person in (ana, luis):
        person.act(code, "rematch")
    assert not Match.objects.get(code=table(code).rematch_code).public
