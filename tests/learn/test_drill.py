"""The counting drill asks about the cards that it showed."""

import json
import re
from collections import Counter
from html import unescape

import pytest

from game.learn.drill import RANKS_ASKED
from tests.harness.factories import shown_cards

pytestmark = pytest.mark.django_db

HTMX = {"HX-Request": "true"}


def watch(client, path):
    update = client.get(path + "?play", headers=HTMX).text
    return [json.loads(unescape(cues))["card"] for cues in re.findall('data-cues="(.*?)"', update)]


def asked(client, path):
    page = client.get(path + "questions/").text
    assert not shown_cards(page)
    return list(dict.fromkeys(re.findall(r'type="radio" name="(.)"', page)))


@pytest.mark.parametrize("hand", [0, 7, 999_999])
def test_the_right_answers_are_what_the_animated_plays_leave(client, hand):
    played = Counter()
    for deal, count in RANKS_ASKED.items():
        path = f"/learn/drill/{hand}/{deal}/"
        played.update(card[0] for card in watch(client, path))
        assert played.total() == 10 * deal
        answers = {rank: 4 - played[rank] for rank in asked(client, path)}
        result = client.post(path + "questions/", answers).text
        assert f"{count} of {count} right" in result
        assert (f"/learn/drill/{hand}/{deal + 1}/" in result) == (deal < 3)


def test_a_wrong_answer_is_corrected(client):
    path = "/learn/drill/7/1/"
    ranks = asked(client, path)
    result = client.post(path + "questions/", dict.fromkeys(ranks, 4)).text
    assert "0 of 3 right" in result and result.count("You said 4.") == 3


@pytest.mark.parametrize("answer", ["", "5", "-1", "x"])
def test_a_bad_answer_is_asked_again_and_the_others_are_kept(client, answer):
    first, *others = asked(client, "/learn/drill/7/1/")
    response = client.post(
        "/learn/drill/7/1/questions/", {first: answer, **dict.fromkeys(others, 2)}
    )
    assert response.status_code == 400
    assert "from 0 to 4" in response.text and response.text.count(" checked") == 2


def test_it_starts_at_once_and_without_scripts_lists_the_plays(client):
    path = client.get("/learn/drill/").url
    assert f'href="{path}?play"' in client.get(path).text
    assert client.get(path + "?play").text.partition('class="log"')[2].count("<li>") == 10


@pytest.mark.parametrize("path", ["7/0/", "7/4/", "1000000/1/", "7/4/questions/"])
def test_a_deal_that_does_not_exist_is_not_found(client, path):
    assert client.get(f"/learn/drill/{path}").status_code == 404
