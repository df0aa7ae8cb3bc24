import pytest

from game.players.names import look_of
from tests.daily.helpers import begin, circle_of, end, rows, score
from tests.harness.factories import PlayerClient, code_in, table


def test_a_name_shows_only_where_it_was_given(ana, luis):
    score(ana, 10)
    ana.post("/daily/name/", {"name": "Lobo77"})
    ana.name = "Ana Andrade"
    circle = circle_of(ana, luis)
    ana.name = "Anita"
    ana.invite()
    assert rows(luis.read("/daily/"), "world") == ["1 Lobo77 +10"]
    assert rows(luis.read(circle), "circle-day")[0] == "1 Ana Andrade +10"
    assert table(code_in(ana.post("/play/").url)).occupants[0].name == ""


def test_watching_from_a_circle_names_the_member_as_the_circle_does(ana, luis, rosa):
    code = end(begin(ana), (40, 2))
    circle_of(ana, luis)
    for guest in (luis, rosa):
        score(guest, 4)
    assert "Ana" in luis.read(f"/t/{code}/replay/")
    assert "Ana" not in rosa.read(f"/t/{code}/replay/")


@pytest.mark.parametrize("twin", ["Ana\u200d", "ANA", "Ána", "\u0410na", "A n a", "Ａｎａ"])
def test_two_seats_never_read_alike(ana, twin):
    code = ana.invite(seats=4)
    PlayerClient(twin).join(code)
    first, second = (each.name for each in table(code).occupants if each.player)
    assert (first, second[-2:]) == ("Ana", " 2")


@pytest.mark.parametrize("name", ["You", "tú", "Y\u043eu", "Piquero", "Cotopaxi\u200d"])
def test_nobody_passes_for_you_or_for_a_bot(ana, name):
    PlayerClient(name).join(joined := ana.invite())
    opened = PlayerClient(name).invite()
    assert table(joined).occupants[1].name == table(opened).occupants[0].name == f"{name} 2"


def test_different_names_stay_different():
    names = ["Ana", "Anna", "Luis", "Luisa", "🎉", "🐸", "李", "王"]
    assert len(set(map(look_of, names))) == len(names)
