import pytest

from game.players import erasure, player_data
from tests.tournaments.driver import TournamentDriver

pytestmark = pytest.mark.django_db


def test_a_player_who_deletes_their_data_leaves_the_tournament_whole_and_their_name_nowhere(
    tournament,
):
    ines, ana = tournament.player(4), tournament.player(1)
    tournament.score(1, "2-40", ines)
    tournament.score(1, "2-40", ana)
    games = tournament.state()["games"]
    assert player_data.export(ines.id)["tournaments"][0]["name"] == "Inés"
    erasure.erase(ines.id)
    assert (tournament.state()["games"], tournament.names()[3]) == (games, "Juan")
    for page in ("", "log/", "entrants/4/", "games/1/", "results.csv", "tv/", "print/"):
        assert "Inés" not in tournament.read(page)
    tournament.score(2)
    tournament.score(3)
    assert tournament.state()["champion"] == 4


def test_an_entrant_whose_only_name_is_gone_has_a_number():
    tournament = TournamentDriver("Ana\nLuis", seats=2)
    player_data.hide_names(tournament.player(2).id)
    assert tournament.names() == ["Ana", "Entrant 2"]


def test_when_the_last_organiser_is_gone_an_entrant_can_take_over(tournament, rosa):
    ana = tournament.player(1)
    assert tournament.post("organise/", ana).status_code == 403
    erasure.erase(tournament.organiser.id)
    assert "no organiser now" in tournament.read(by=ana)
    assert tournament.post("organise/", rosa).status_code == 403
    tournament.post("organise/", ana)
    tournament.score(2, by=ana)
    assert tournament.winners()[1] == 2


def test_a_list_that_nobody_else_has_joined_goes_with_its_organiser():
    alone = TournamentDriver(drawn=False)
    joined = TournamentDriver(drawn=False, organiser=alone.organiser)
    joined.player(1)
    erasure.erase(alone.organiser.id)
    assert "There is no tournament" in alone.read() and len(joined.names()) == 4


def test_two_players_who_become_one_keep_one_place(tournament):
    ana, rosa = tournament.player(1), tournament.player(2)
    assert (
        "You both have a place in “Copa Quito”"
        in player_data.merge_conflicts(ana.id, rosa.id)[0].text
    )
    player_data.merge(ana.id, rosa.id)
    player_data.merge(tournament.organiser.id, rosa.id)
    assert "You play Eva y Raúl" in tournament.read(by=ana)
    assert "I am Ana" in tournament.read(tournament.private_link(1).removeprefix(tournament.path))


def test_the_organiser_is_told_when_an_entrant_has_no_players_left(tournament):
    ana, luis = tournament.player(1), tournament.player(1, 1)
    tournament.post("entrants/1/rename/", team="Chullas", first="Ana", second="Luis")
    erasure.erase(ana.id)
    assert "have deleted their data" not in tournament.read(by=tournament.organiser)
    erasure.erase(luis.id)
    assert "an entrant has no players left" in tournament.organiser.told()
    assert "have deleted their data" in tournament.read(by=tournament.organiser)
    tournament.post("entrants/1/replace/", position=0, name="Sofía")
    assert "have deleted their data" not in tournament.read(by=tournament.organiser)
