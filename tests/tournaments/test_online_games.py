from datetime import timedelta

import pytest

from game.players import erasure
from game.tables.services import moves
from tests.harness.factories import (
    PlayerClient,
    advance,
    best_move,
    goes_away,
    let_time_pass,
    table,
)
from tests.tournaments.driver import TournamentDriver, confirm, text_of

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _no_four_of_a_kind(monkeypatch):
    """It would end one match in some hundreds on the deal."""
    monkeypatch.setattr("game.tables.services.creation.new_seed", lambda: "40" * 32)


def note_at(code, guest):
    return guest.read(f"/t/{code}/tournament/", headers={"HX-Request": "true"})


def test_one_tap_seats_partners_opposite_and_the_result_enters_itself():
    tournament = TournamentDriver(rules="sencillo")
    ana, ines, *others = players = tournament.sides(1, 4)
    code = tournament.table(1, ana)
    assert [each.name for each in table(code).occupants] == ["Ana", "Inés", "Luis", "Juan"]
    assert "Waiting for: Inés, Luis, Juan" in ana.page(code)
    assert "Your table is ready" in ines.told() and "Go to your table" in tournament.read(by=ines)
    tournament.table(1, ines, others[0])
    assert table(code).status == "waiting"
    tournament.table(1, *players)
    assert (table(code).status, table(code).rules.preset) == ("playing", "sencillo")
    assert ana.post(f"/t/{code}/hint/").status_code >= 400

    rosa = tournament.player(2)
    tournament.score(2)
    assert f'href="/t/{code}/"' in tournament.read()
    over = advance(code)
    assert tournament.winners()[0] == (1, 4)[over.winner]
    assert tournament.state()["games"][0]["scores"] == [list(over.snapshot.state.scores)]
    assert "The result is in." in note_at(code, ana)
    assert "your next game is ready" in rosa.told()
    ends = [
        each.read(f"/t/{code}/tournament/?next_step", headers={"HX-Request": "true"})
        for each in (ana, ines)
    ]
    assert ["Next: Final." in each for each in ends] == [over.winner == 0, over.winner == 1]
    assert f"/t/{code}/replay/" in tournament.read("games/1/")


def test_the_result_leads_to_the_next_game():
    tournament = TournamentDriver("Ana\nLuis\nRosa", seats=2, format="round_robin")
    players = {number: tournament.player(number) for number in (1, 2, 3)}
    first, second = (players[each] for each in tournament.state()["games"][0]["entrants"])
    code = tournament.table(1, first, second)
    first.act(code, "resign")
    end = second.read(f"/t/{code}/tournament/?next_step", headers={"HX-Request": "true"})
    assert "Play your next game" in end and end.count("primary") == 1


def test_the_final_has_its_own_length_and_a_resignation_decides_it():
    tournament = TournamentDriver("Llama\nAna María de los Ángeles Paz", seats=2, final_chicas=3)
    first, second = tournament.sides(1, 2)
    code = tournament.table(1, first, second)
    assert table(code).rules.chicas_to_win == 3
    assert [each.name for each in table(code).occupants] == ["Llama 2", "Ana María de los Ángeles"]
    first.act(code, "resign")
    assert tournament.state()["champion"] == 2 and "by resignation" in tournament.read()


def test_a_table_needs_everyone_to_have_a_place_and_is_only_theirs_to_open(tournament):
    ana = tournament.player(1)
    assert "Missing: Luis, Inés, Juan." in text_of(tournament.post("games/1/play/", ana))
    assert tournament.post("games/1/play/").status_code == 403


def test_a_stand_in_cannot_win_for_a_side_that_is_wholly_absent():
    tournament = TournamentDriver("Ana\nLuis", seats=2)
    players = tournament.sides(1, 2)
    code = tournament.table(1, *players)
    absent = table(code).turn
    present = players[1 - absent]
    goes_away(players[absent])
    let_time_pass(code, timedelta(minutes=1))
    present.act(code, "stand-in")
    moves.play_due_move(code, best_move(table(code).snapshot.state), 0)
    present.act(code, "resign")
    assert (table(code).winner, tournament.winners()) == (absent, [None])
    assert "does not count by itself" in note_at(code, present)
    assert "awaits your decision" in tournament.organiser.told()
    assert "Confirm this result" not in tournament.read(by=players[absent])
    assert "Confirm this result" in tournament.read(by=tournament.organiser)
    tournament.post("games/1/result/", walkover=1 - absent)
    assert tournament.winners() == [2 - absent]


def test_a_walkover_closes_the_table_and_tells_whoever_waits(
    tournament, django_capture_on_commit_callbacks
):
    ana, ines, *_ = tournament.sides(1, 4)
    code = tournament.table(1, ana)
    with django_capture_on_commit_callbacks(execute=True):
        tournament.post("games/1/result/", walkover=0)
    assert ana.get(f"/t/{code}/").status_code == 404
    assert "has closed" in ana.told() and "Your table is ready" not in ines.told()


def test_a_typed_result_during_a_match_asks_first_and_then_stands(tournament):
    players = tournament.sides(1, 4)
    code = tournament.table(1, *players)
    assert "The first game has begun" in text_of(tournament.post("start/"))
    question = tournament.score(1, "2-40")
    assert "It is being played now" in text_of(question)
    confirm(tournament.organiser, question)
    assert "no longer counts" in players[0].told()
    advance(code)
    assert tournament.state()["games"][0]["scores"] == [[2, 40]]
    assert "does not count" in note_at(code, players[0])


def test_a_seat_that_is_left_goes_to_no_stranger_and_the_table_can_be_opened_again():
    tournament = TournamentDriver("Ana\nLuis", seats=2)
    ana, luis = tournament.sides(1, 2)
    code = tournament.table(1, ana)
    ana.post(f"/t/{code}/leave/")
    assert "has closed" in PlayerClient("Pepe").join(code)
    assert table(tournament.table(1, ana, luis)).status == "playing"


def test_a_match_goes_on_and_counts_when_one_of_its_players_deletes_their_data(tournament):
    players = tournament.sides(1, 4)
    code = tournament.table(1, *players)
    erasure.erase(players[0].id)
    assert tournament.winners()[0] is None
    over = advance(code)
    assert tournament.winners()[0] == (1, 4)[over.winner]
