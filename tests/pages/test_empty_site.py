"""A site on which nobody has played yet."""

import re

import pytest

from tests.daily.helpers import circle_of, words


def test_a_lone_seeker_is_told_so_and_offered_a_bot_or_a_link(ana, luis):
    ana.post("/seek/", {"seats": 2})
    page = words(ana.read("/seek/"))
    assert "Nobody else is looking right now We keep looking for you." in page
    assert "Play a bot while you wait" in page
    assert "Send a friend a link" in page
    assert ": 0" not in page

    luis.post("/seek/", {"seats": 4})
    page = words(ana.read("/seek/"))
    assert "Nobody else" not in page
    assert "Looking now: 1" in page


@pytest.mark.parametrize(
    "path",
    [
        *("/daily/", "/daily/archive/", "/ratings/", "/seek/", "/friends/", "/circles/", "/join/"),
        *("/me/", "/me/blocked/", "/replay/", "/tournaments/", "/scorekeeper/", "/nowhere/"),
    ],
)
def test_an_empty_page_has_one_main_button_and_no_empty_list(ana, path):
    page = ana.read(path)
    assert len(re.findall(r'class="button primary(?![^>]* hidden)', page)) == 1
    for empty in ("The world", "How everyone did", "Leaderboard", "Best streak", ": 0"):
        assert empty not in words(page)


def test_a_new_circle_shows_no_empty_standings(ana):
    path = circle_of(ana)
    assert 'id="circle-week"' not in ana.read(path)
    assert 'id="record"' not in ana.read(f"{path}table/")
