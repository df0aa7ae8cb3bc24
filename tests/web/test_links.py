import re

import pytest
from django.test import Client

from tests.daily.playing import circle_of, score, shared
from tests.harness.cast import Guest, advance, code_in, deal

TAGS = {"type", "site_name", "locale", "url", "title", "description", "image"}


def preview(path):
    return dict(re.findall(r'property="og:(\w+)" content="([^"]+)"', Client().get(path).text))


def test_what_a_chat_sticks_to_a_link_is_ignored(ana):
    circle = circle_of(ana)
    for path in (f"/t/{ana.invite()}/", "/daily/", circle, f"{circle}table/"):
        for stuck in (",", ")", "!", "...", "%20", ").", "%20ven", "%E2%80%A6"):
            response = ana.get(path + stuck, follow=True)
            assert (response.status_code, response.redirect_chain[-1][0]) == (200, path), stuck
        assert ana.get(f"{path[:-1]}),", follow=True).status_code == 200


@pytest.mark.parametrize("path", ["//example.com/,", "/%5Cexample.com/!", "///example.com/."])
def test_a_damaged_link_never_leads_to_another_site(client, db, path):
    assert client.get("/", PATH_INFO=path).status_code == 404


def test_every_shared_page_is_previewed_in_the_sharers_language(db):
    ana = Guest("Ana", headers={"Accept-Language": "es"})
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
