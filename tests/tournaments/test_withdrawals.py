"""No action discards a report, a scoresheet or a match without asking, and without logging it."""

import pytest

from tests.harness.factories import advance
from tests.tournaments.driver import TournamentDriver, confirm, players, text_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def reported(tournament):
    """Entrant 1 has reported 40–22 against entrant 4, and then withdrawn."""
    ana = tournament.player(1)
    tournament.score(1, by=ana)
    question = tournament.post("entrants/1/withdraw/", ana)
    assert "kept for the organiser to settle" in text_of(question)
    confirm(ana, question)
    return tournament


def test_a_reported_score_survives_a_withdrawal_and_the_organiser_is_asked_to_settle_it(reported):
    assert reported.winners()[0] is None
    assert "awaits your decision" in reported.organiser.told()
    page = reported.read(by=reported.organiser)
    assert "One side withdrew after it had begun" in page and "40–22" in page
    reported.submit("games/1/", "Confirm this result")
    reported.score(2)
    assert reported.state()["games"][0]["scores"] == [[40, 22]]
    assert reported.winners() == [1, 2, 2]
    assert "One side withdrew" not in reported.read(by=reported.organiser)


def test_the_reported_score_is_still_there_when_they_come_back(reported):
    reported.post("entrants/1/bring-back/")
    reported.submit("", "Confirm this result", reported.player(4))
    assert reported.winners()[0] == 1


def test_the_game_is_forfeited_if_the_organiser_discards_the_score(reported):
    reported.insist("games/1/reopen/")
    assert reported.winners()[0] == 4 and "by withdrawal" in reported.read()


def test_a_match_in_play_goes_on_after_a_withdrawal_and_counts():
    tournament = TournamentDriver(players(4), seats=2)
    code = tournament.table(1, *tournament.sides(1, 4))
    tournament.insist("entrants/1/withdraw/")
    assert tournament.winners()[0] is None
    over = advance(code)
    assert tournament.state()["games"][0]["scores"] == [list(over.snapshot.state.scores)]


def test_a_scoresheet_survives_a_withdrawal_until_it_is_called_off(tournament):
    sheet = tournament.keep_score(1, "caida:0")
    tournament.insist("entrants/4/withdraw/")
    assert tournament.winners()[0] is None and 'name="call"' in tournament.organiser.read(sheet)
    tournament.insist("games/1/call-off/")
    assert tournament.winners()[0] == 1


@pytest.mark.parametrize(
    "form", [{"walkover": 1}, {"both_absent": "on"}, {"a0": 2, "b0": 40}], ids=str
)
def test_another_result_asks_before_it_discards_a_report_or_a_scoresheet(tournament, form):
    pages = [tournament.form(f"games/{game}/", "Save the result")[1] for game in (1, 2)]
    tournament.score(1, by=tournament.player(1))
    tournament.keep_score(2, "caida:0")
    for game, warning in ((1, "Another score was reported"), (2, "It is being played now")):
        question = tournament.post(f"games/{game}/result/", **pages[game - 1] | form)
        assert warning in text_of(question) and question.status_code == 409
        assert f"Game {game}. " not in tournament.read("log/")
        confirm(tournament.organiser, question, **form)
    log = tournament.read("log/")
    assert "reported for game 1 was discarded" in log and "Game 2 was called off" in log


def test_a_correction_asks_before_it_discards_the_report_of_a_later_game(tournament):
    tournament.score(1)
    tournament.score(2)
    tournament.score(3, by=tournament.player(2))
    question = tournament.insist("games/1/reopen/")
    assert "The score reported for game 3 would be discarded" in text_of(question)
    confirm(tournament.organiser, question)
    assert "reported for game 3 was discarded" in tournament.read("log/")


def test_bringing_someone_back_asks_before_it_discards_a_later_report(tournament):
    tournament.insist("entrants/1/withdraw/")
    tournament.score(2)
    tournament.score(3, by=tournament.player(4))
    assert "would be discarded" in text_of(tournament.post("entrants/1/bring-back/"))
    assert tournament.winners()[0] == 4
