import re

import pytest

from tests.daily.helpers import begin, circle_of, end, score, words
from tests.harness.factories import code_in, deal

LINKS = ["/", "/daily/", "/friends/", "/learn/", "/me/"]


def nav(player, path):
    """Each main link's address, with whether it is current and whether it is marked."""
    html = re.search(r'<nav class="site-nav".*?</nav>', player.read(path), re.S)[0]
    links = re.findall(r'<a href="([^"]+)"(.*?)</a>', html, re.S)
    return {href: ("aria-current" in rest, 'class="news"' in rest) for href, rest in links}


def marked(player):
    return [href for href, (_, has_news) in nav(player, "/rules/").items() if has_news]


@pytest.mark.parametrize(
    ("path", "current"),
    [
        ("/invite/", "/"),
        ("/daily/archive/", "/daily/"),
        ("/circles/", "/friends/"),
        ("/scorekeeper/", "/friends/"),
        ("/rules/", "/learn/"),
        ("/me/settings/", "/me/"),
        ("/nowhere/", None),
    ],
)
def test_every_page_has_the_same_five_links(ana, path, current):
    assert nav(ana, path) == {href: (href == current, False) for href in LINKS}


def test_a_table_hides_the_links_only_during_its_match(ana, luis):
    code = deal(ana, luis)
    assert 'aria-label="Site" hidden>' in ana.page(code)
    luis.act(code, "resign")
    assert 'aria-label="Site">' in ana.page(code)


def test_every_part_of_the_site_is_within_two_taps(ana):
    circle = circle_of(ana)
    reached = {href for link in LINKS for href in re.findall(r'href="([^"?#]+)', ana.read(link))}
    parts = {circle, f"{circle}table/", "/invite/", "/daily/archive/", "/circles/", "/ratings/"}
    parts |= {"/tournaments/", "/scorekeeper/", "/rules/", "/learn/sandbox/", "/bots/"}
    assert parts | {"/me/settings/", "/me/account/", "/me/data/"} <= reached


def test_a_mark_shows_where_something_waits_until_it_is_done(ana, luis):
    code = deal(ana, 1)
    assert marked(ana) == ["/"]
    end(code, (40, 2))
    begin(ana)
    assert marked(ana) == ["/daily/"]
    score(ana, 4)
    table = f"{circle_of(ana, luis)}table/"
    luis.post(table)
    assert marked(ana) == ["/friends/"]


def test_the_family_is_one_tap_from_home_and_says_who_is_at_its_table(ana, luis):
    circle_of(ana, title="Oficina")
    table = f"{circle_of(ana, luis)}table/"
    circle_of(ana, title="Vecinos")
    luis.page(code_in(luis.post(table).url))
    for path in ("/", "/friends/"):
        page = ana.read(path)
        assert f'href="{table}"' in page
        assert "Primos At the table now: Luis" in words(page)
    assert "At the table now" not in luis.read("/friends/")
