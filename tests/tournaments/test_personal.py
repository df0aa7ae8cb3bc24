import pytest

from game.players import erasure, player_data
from tests.tournaments.cups import Cup

pytestmark = pytest.mark.django_db


def test_a_player_who_deletes_their_data_leaves_the_tournament_whole_and_their_name_nowhere(cup):
    ines, ana = cup.player(4), cup.player(1)
    cup.score(1, "2-40", ines)
    cup.score(1, "2-40", ana)
    games = cup.state()["games"]
    assert player_data.export(ines.id)["tournaments"][0]["name"] == "Inés"
    erasure.erase(ines.id)
    assert (cup.state()["games"], cup.names()[3]) == (games, "Juan")
    for page in ("", "log/", "entrants/4/", "games/1/", "results.csv", "tv/", "print/"):
        assert "Inés" not in cup.read(page)
    cup.score(2)
    cup.score(3)
    assert cup.state()["champion"] == 4


def test_an_entrant_whose_only_name_is_gone_has_a_number():
    cup = Cup("Ana\nLuis", seats=2)
    player_data.hide_names(cup.player(2).id)
    assert cup.names() == ["Ana", "Entrant 2"]


def test_when_the_last_organiser_is_gone_an_entrant_can_take_over(cup, rosa):
    ana = cup.player(1)
    assert cup.post("organise/", ana).status_code == 403
    erasure.erase(cup.organiser.id)
    assert "no organiser now" in cup.read(by=ana)
    assert cup.post("organise/", rosa).status_code == 403
    cup.post("organise/", ana)
    cup.score(2, by=ana)
    assert cup.winners()[1] == 2


def test_a_list_that_nobody_else_has_joined_goes_with_its_organiser():
    alone = Cup(drawn=False)
    joined = Cup(drawn=False, organiser=alone.organiser)
    joined.player(1)
    erasure.erase(alone.organiser.id)
    assert "There is no tournament" in alone.read() and len(joined.names()) == 4


def test_two_players_who_become_one_keep_one_place(cup):
    ana, rosa = cup.player(1), cup.player(2)
    assert (
        "You both have a place in “Copa Quito”"
        in player_data.merge_conflicts(ana.id, rosa.id)[0].text
    )
    player_data.merge(ana.id, rosa.id)
    player_data.merge(cup.organiser.id, rosa.id)
    assert "You play Eva y Raúl" in cup.read(by=ana)
    assert "I am Ana" in cup.read(cup.private_link(1).removeprefix(cup.path))
