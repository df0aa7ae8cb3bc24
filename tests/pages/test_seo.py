import re
from urllib.robotparser import RobotFileParser
from xml.etree import ElementTree

import pytest
from django.test import Client

from tests.harness.factories import deal

SITE = "https://cuarenta.example"
ENGLISH, SPANISH = {"Accept-Language": "en"}, {"Accept-Language": "es"}


@pytest.fixture(autouse=True)
def _public(db, settings):
    settings.PUBLIC_ORIGIN = SITE


def found(pattern, page):
    (only,) = re.findall(pattern, page)
    return only


def robots(client):
    parser = RobotFileParser()
    parser.parse(client.get("/robots.txt").text.splitlines())
    return parser


def test_every_address_of_the_sitemap_is_a_page_of_its_own_in_its_own_language(client):
    rules = robots(client)
    assert rules.site_maps() == [f"{SITE}/sitemap.xml"]
    entries = ElementTree.fromstring(client.get("/sitemap.xml").content)
    titles, descriptions = {}, set()
    for entry in entries:
        address = entry.findtext("{*}loc")
        response = Client().get(path := address.removeprefix(SITE))
        page = response.text
        assert response.status_code == 200 and rules.can_fetch("any", address)
        assert "noindex" not in page and "X-Robots-Tag" not in response
        assert found(r'<html lang="(\w+)"', page) == path[1:3]
        assert found(r'rel="canonical" href="(.*?)"', page) == address
        others = {link.get("hreflang"): link.get("href") for link in entry.findall("{*}link")}
        assert dict(re.findall(r'hreflang="(.*?)" href="(.*?)"', page)) == others
        assert others.keys() == {"es", "en", "x-default"}
        assert client.get(others["x-default"].removeprefix(SITE)).status_code == 200
        titles[path] = found("<title>(.*)</title>", page)
        descriptions.add(found(r'name="description" content="(.*?)"', page))
    assert {"/es/", "/en/bots/", "/es/learn/", "/es/learn/caida/", "/es/about/"} <= titles.keys()
    assert len(set(titles.values())) == len(descriptions) == len(entries)
    assert titles["/es/rules/"].startswith("Cómo se juega el cuarenta")


def test_variants_of_a_page_name_it_as_canonical(client):
    for path, page in {
        "/es/rules/?rules=quito": "/es/rules/",
        "/learn/run/1/": "/learn/run/",
    }.items():
        assert found(r'rel="canonical" href="(.*?)"', client.get(path).text) == SITE + page


def test_everything_else_is_kept_out_of_the_index_but_has_a_whole_preview(ana, luis):
    code = deal(ana, luis)
    circle = ana.post("/circles/", {"title": "Primos", "name": "Ana"})
    for path in (f"/t/{code}/", circle.url, "/me/", "/daily/", "/continue/abc/", "/es/nothing/"):
        response = luis.get(path, follow=True)
        assert response["X-Robots-Tag"] == found(r'"robots" content="(.*?)"', response.text)
        assert "canonical" not in response.text
        for tag in ("title", "description", "type"):
            assert found(f'"og:{tag}" content="(.*?)"', response.text)
        for tag in ("url", "image"):
            assert found(f'"og:{tag}" content="(.*?)"', response.text).startswith(f"{SITE}/")
    assert ana.get("/me/data.json")["X-Robots-Tag"] == "noindex"


def test_a_family_site_offers_a_crawler_nothing(client, settings):
    settings.FAMILY_ONLY = True
    assert not robots(client).can_fetch("any", f"{SITE}/es/") and not robots(client).site_maps()
    assert client.get("/sitemap.xml").status_code == 404
    assert '"robots" content="noindex"' in client.get("/es/rules/").text


def test_whoever_arrives_in_a_language_goes_on_in_it_and_can_still_switch(ana):
    page = ana.get("/es/rules/", headers=ENGLISH).text
    assert 'href="/es/learn/"' in page and 'href="/me/"' in page
    assert '<html lang="es"' in ana.get("/me/", headers=ENGLISH).text
    back = found(r'name="next" value="(.*?)"', page)
    switched = ana.post("/settings/", {"language": "en", "next": back}, follow=True)
    assert '<html lang="en"' in switched.text


def test_a_link_does_not_undo_a_choice_and_its_page_is_all_in_one_language(ana):
    ana.post("/settings/", {"language": "en"})
    assert '<html lang="es"' in ana.get("/es/learn/match/").text
    htmx = {"HX-Request": "true", "HX-Current-URL": f"{SITE}/es/learn/match/"}
    assert ana.post("/learn/match/1/", {"move": "4c"}, headers=htmx)["Content-Language"] == "es"
    assert '<html lang="en"' in ana.get("/me/", headers=SPANISH).text


@pytest.mark.parametrize(
    ("contact", "shown"),
    [
        ("ana@cuarenta.example", '<a href="mailto:ana@cuarenta.example">'),
        ("https://cuarenta.example/hola", '<a href="https://cuarenta.example/hola">'),
        ("Ana <099 123>", "<b>Ana &lt;099 123&gt;</b>"),
        ("", "has not left an address"),
    ],
)
def test_the_about_page_says_how_to_reach_the_operator(client, settings, contact, shown):
    settings.CONTACT = contact
    assert shown in client.get("/about/").text
