from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from game.tables.models import LoggedMove
from tests.harness.factories import PlayerClient, advance, deal, offered_moves, table

RIGGED = {"hand": "7o Jo", "mesa": "3e 4b Jc"}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"move": "7o", "ply": 0}, "Your 7 can capture, so it must."),
        ({"move": "Jo", "ply": 0}, "Your sota can capture, so it must."),
        ({"move": "Ko", "ply": 0}, "not in your hand"),
        ({"move": "<b>", "ply": 0}, "is not a card"),
        ({"ply": 0}, "is not a card"),
        ({"move": "Jo:Jc", "ply": 3}, "already moved on"),
        ({"move": "Jo:Jc", "ply": "²"}, "already moved on"),
        ({"move": "Jo:Jc"}, "already moved on"),
    ],
)
def test_a_bad_move_changes_nothing_and_gets_the_table_with_a_message(ana, data, message):
    code = deal(ana, 1, rigged=RIGGED)
    before = table(code)
    for answer in (
        ana.act(code, "move", **data),
        ana.post(f"/t/{code}/move/", data, follow=True).text,
    ):
        assert message in answer
        assert offered_moves(answer) == ["7o:3e+4b", "Jo:Jc"]
    assert table(code) == before


def test_only_the_seat_to_move_can_move(ana, luis, rosa):
    code = deal(ana, luis, rigged=RIGGED)
    assert "not your turn" in luis.act(code, "move", move="Jo:Jc", ply=0, seat=0)
    assert "do not have a seat" in rosa.act(code, "move", move="Jo:Jc", ply=0)
    assert table(code).ply == 0


def test_no_move_after_the_end(ana):
    code = deal(ana, 1)
    assert "already over" in ana.act(code, "move", move="7o", ply=advance(code).ply)


def test_taps_at_the_same_moment_are_one_move(transactional_db):
    ana = PlayerClient("Ana")
    code = deal(ana, 1)

    def tap(move):
        tab = PlayerClient()
        tab.cookies = ana.cookies
        try:
            return tab.act(code, "move", move=move, ply=0)
        finally:
            connection.close()

    with ThreadPoolExecutor(5) as threads:
        answers = list(threads.map(tap, offered_moves(ana.page(code)) * 2))
    assert LoggedMove.objects.count() == 1
    assert sum("already moved on" not in answer for answer in answers) == 1
