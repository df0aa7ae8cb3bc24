import re

import pytest
from django.test import Client

from game.accounts.models import OutgoingMail
from game.tables.codes import format_code
from game.tables.models import Match
from tests.daily.helpers import circle_of, score, shared
from tests.harness.factories import PlayerClient, advance, code_in, deal
from tests.pairing.test_seeking import link_for_a_partner
from tests.players.helpers import PASSWORD, link_of, sign_up

TAGS = {"type", "site_name", "locale", "url", "title", "description", "image"}


def preview(path):
    return dict(re.findall(r'property="og:(\w+)" content="([^"]+)"', Client().get(path).text))


ADDED = [
    "_",
    "😀",
    "\u200e",
    "\u200f\u2069",
    "привет",
    "中文",
    "ven",
    "8pm",
    " y/o",
    ").",
    "*_~",
    ":/",
]


def assert_opens(browser, link, expected):
    """With each text added to the link, and to the link without its last slash."""
    for added in ADDED:
        damaged = [link + added]
        if link.endswith("/") and not (added.isascii() and added[0].isalnum()):
            damaged.append(link[:-1] + added)
        for url in damaged:
            response = browser.get(url, follow=True)
            assert (response.status_code, expected in response.text) == (200, True), url


def test_links_to_a_table_and_a_replay(ana, luis):
    code, over = ana.invite(), advance(deal(ana, 1)).code
    assert_opens(luis, f"/t/{code}/", "Ana invites you")
    assert_opens(luis, f"/t/{over}/replay/", 'data-ply="0"')
    assert_opens(luis, f"/t/{over}/replay/?step=7&l=en", 'data-ply="7"')
    assert 'data-ply="7"' in luis.read(f"/t/{over}/replay/?step=7_😀")
    Match.objects.filter(code=code).update(code="ABCDEFGHJ")
    assert_opens(luis, "/t/ABCDEFGHJ/", "Ana invites you")
    assert "Ana invites you" in luis.read("/t/ABCDEFGHJvente/")


def test_links_to_a_circle_and_the_daily_deal(ana, luis):
    circle = circle_of(ana)
    score(ana, 4)
    assert_opens(luis, circle, "Primos")
    assert_opens(luis, f"{circle}table/", "Primos")
    for link in ("/daily/", shared(ana).split()[-1]):
        assert_opens(luis, link, "Daily deal")


def test_links_to_a_partner_another_device_and_the_sandbox(ana, luis):
    assert_opens(luis, link_for_a_partner(ana), "wants you for a partner")
    assert_opens(Client(), link := link_of(ana), "Ana")
    assert Client().post(f"{link[:-1]}hola/").status_code == 302
    page = ana.read("/learn/sandbox/?mesa=3&mesa=4&card=7")
    assert_opens(luis, re.search(r'data-copy="([^"]+)', page)[1], 'data-address="/learn/sandbox/?')


def test_links_in_mail(ana, settings):
    settings.SENDS_MAIL = True
    sign_up(ana)
    ana.post("/account/address/", {"present": PASSWORD, "email": "ana@example.com"})
    for _mail in ("confirmation", "reset"):
        link = re.search(r"http\S+", OutgoingMail.objects.latest("pk").body)[0]
        assert_opens(Client(), link, "Ana77")
        Client().post(f"{link[:-1]}hola/")
        Client().post("/account/reset/", {"who": "ana77"})
    assert "/reset/" in link


def test_the_code_box_ignores_what_follows_a_code_or_a_link(ana, luis):
    code, circle = ana.invite(), circle_of(ana)
    for added in ADDED:
        for text in (code, f"\u200e{format_code(code)}", f"¡Ven! https://x.example/t/{code}/"):
            assert "Ana invites you" in luis.read("/join/", data={"code": text + added})
        assert luis.get("/join/", {"code": f"x.example{circle}{added}"}).url == circle


@pytest.mark.parametrize("path", ["/nothing", "/nothing/", "/daily/nothing/", "/t/ABCDEFGHJKMN/_"])
def test_a_wrong_url_is_still_not_found(client, db, path):
    assert client.get(path, follow=True).status_code == 404


@pytest.mark.parametrize("path", ["//example.com/,", "/%5Cexample.com/!", "///example.com/."])
def test_a_damaged_link_never_leads_to_another_site(client, db, path):
    assert client.get("/", PATH_INFO=path).status_code == 404


def test_every_shared_page_is_previewed_in_the_sharers_language(db):
    ana = PlayerClient("Ana", headers={"Accept-Language": "es"})
    circle, over = circle_of(ana), advance(deal(ana, 1)).code
    score(ana, 4)
    moment = re.search(r'data-copy="([^"]+)', ana.read(f"/t/{over}/replay/"))[1]
    links = [f"/t/{ana.invite()}/", circle, f"{circle}table/", shared(ana).split()[-1], moment]
    for link in links:
        spanish, english = preview(link), preview(link.partition("?")[0] + "?l=en")
        assert (spanish.keys(), spanish["locale"]) == (TAGS, "es_LA"), link
        assert spanish["title"] != english["title"], link
        assert spanish["description"] != english["description"], link


def test_every_shared_link_warns_of_localhost(ana):
    circle, over = circle_of(ana), advance(deal(ana, 1)).code
    score(ana, 4)
    for path in (circle, f"{circle}table/", "/daily/", f"/t/{over}/replay/", "/learn/sandbox/"):
        assert "only works on this computer" in ana.read(path, headers={"Host": "localhost"}), path
        assert "only works on this computer" not in ana.read(path), path


def test_a_replay_that_nobody_else_can_open_says_so(ana):
    over = advance(deal(ana, 1)).code
    upload = ana.post("/replay/", {"text": ana.get(f"/t/{over}/record.json").text}).url
    retry = advance(code_in(ana.post(f"/t/{over}/replay/retry/", {"move": 41}).url)).code
    for path in (upload, f"/t/{retry}/replay/"):
        assert "no link to send" in (page := ana.read(path))
        assert "data-copy" not in page
