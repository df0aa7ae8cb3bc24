"""The sandbox explains any capture or count, and its links hold the whole position."""

import re
from html import unescape

import pytest

pytestmark = pytest.mark.django_db


def answer(client, query, page="/learn/sandbox/", status=200):
    response = client.get(f"{page}?{query}")
    assert response.status_code == status
    text = response.text
    return unescape(text[text.index('<section id="answer"') : text.index("</section>")])


def counted(client, query, status=200):
    return answer(client, query, "/learn/sandbox/count/", status)


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("mesa=2356&card=5&last=5", ["Caída: it matches", "2 + 3 = 5.", "4 cards go to the pile"]),
        ("mesa=A356JK&card=7", ["Escalera: sota; the caballo is missing.", "mesa: 3, 5, rey."]),
        (
            "mesa=34&card=7&last=4&score=38",
            ["An addition is not a caída.", "With 38 points, a limpia does not count."],
        ),
        ("mesa=2&card=2&last=2&score=36", ["from 36 to 40", "That wins the chica."]),
        ("mesa=67&card=5", ["No capture", "Without a capture there is no run."]),
        ("mesa=35&card=3", ["No run: the 4 is missing."]),
        ("card=J", ["a figure adds nothing up"]),
        ("mesa=A24&card=7&rules=quito", ["No capture", "Not 1 + 2 + 4"]),
        ("mesa=236&card=5&last=5", ["no longer on the mesa", "2 + 3 = 5."]),
        ("mesa=34JQ&card=7&by_eye=true", ["Limpia", "claim: caballo.", "claim: 3, 4, 7, sota"]),
        ("mesa=246&card=K&last=6&by_eye=true", ["you may claim: 2, 4, 6."]),
        ("mesa=2K&card=2&last=2&score=28&caida_en_ronda=10", ["8 more, which makes 38."]),
        ("mesa=2K&card=2&last=2&score=30&caida_en_ronda=10", ["pays no more than any other"]),
    ],
)
def test_every_way_comes_with_its_reasons(client, query, said):
    text = answer(client, query)
    assert [line for line in said if line not in text] == []


def test_a_full_mesa_lists_every_capture_of_a_7(client):
    assert answer(client, "mesa=A234567JQK&card=7").count('class="way"') == 5


@pytest.mark.parametrize("mesa", ["mesa=J&mesa=A&mesa=4", "mesa=1,+4,+j", "mesa=Ae+4B+jc"])
def test_a_mesa_is_read_however_it_is_written(client, mesa):
    assert answer(client, f"{mesa}&card=+5o") == answer(client, "mesa=A4J&card=5")


@pytest.mark.parametrize(
    ("page", "query"),
    [
        ("/learn/sandbox/", "mesa=3&mesa=4&card=4&last=4&score=36&rules=Quito&ronda=0&falla="),
        ("/learn/sandbox/", "card=4"),
        ("/learn/sandbox/count/", "pile=20&pile2=20&dealer=1&score2=12&rules=sencillo"),
    ],
)
def test_the_shared_link_opens_the_same_answer(client, page, query):
    first = answer(client, query, page)
    link = re.search(r'data-copy="http://testserver([^?]+)\?([^"]+)"', first)
    assert answer(client, link[2], link[1]) == first


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("mesa=38&card=7", "'8' is not a rank"),
        ("mesa=3o3c&card=7", "never holds two cards of one rank"),
        ("mesa=3&card=77", '"card" takes only one card'),
        ("mesa=3", "Choose the card to play"),
        ("mesa=3&card=7&score=", "Fill in your points"),
        ("mesa=3&card=7&score=40", "from 0 to 39"),
        ("mesa=3&card=7&score=-2", "from 0 to 39"),
        ("mesa=3&card=7&ronda=3", '"ronda" must be one of'),
    ],
)
def test_a_bad_position_names_its_cause(client, query, cause):
    assert cause in answer(client, query, status=400)


def test_a_bad_value_loses_no_other_and_stays_text(client):
    page = client.get("/learn/sandbox/", {"mesa": "3K", "card": "7", "score": '"><b>'}).text
    assert re.findall(r'value="(\w)" aria-label="\w+" checked', page) == ["3", "K", "7"]
    assert '"><b>' not in page.split('name="score"')[1][:40]


@pytest.mark.parametrize(
    ("query", "said", "totals"),
    [
        ("pile=22&pile2=15", "22 cards: 6 + 2 = 8.", ["8", "0"]),
        ("pile=20&pile2=20&dealer=1", "6 to the side that did not deal", ["0", "6"]),
        ("pile=20&pile2=20&dealer=2", "6 to the side that did not deal", ["6", "0"]),
        ("pile=14&pile2=23&score2=30", "That wins the chica.", ["0", "40"]),
        ("pile=25&pile2=12&score=30&rules=quito", "with 30 points or more", ["30", "0"]),
        ("pile=36&pile2=0&score=20&rules=quito", "Falla", ["44", "0"]),
        ("pile=22&pile2=15&score=32&zapatero_ends_match=true", "ends the match", ["40", "0"]),
    ],
)
def test_the_calculator_counts_as_the_engine_does(client, query, said, totals):
    text = counted(client, query)
    assert said in text
    assert re.findall(r"<b>(\d+)</b>", text) == totals


def test_the_calculator_refuses_more_cards_than_there_are(client):
    assert "hold 45 cards" in counted(client, "pile=25&pile2=20", status=400)


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("pile=&pile2=20", "our cards"),
        ("pile=14&pile2=+", "their cards"),
        ("pile=14", "their cards"),
        ("pile=14&pile2=20&score2=", "their points"),
    ],
)
def test_an_empty_field_is_asked_for_and_stays_empty(client, query, wanted):
    assert f"Fill in {wanted}" in counted(client, query, status=400)
    page = client.get(f"/learn/sandbox/count/?{query}").text
    assert len(re.findall(r'type="number"[^>]*value=" ?"', page)) == 1
