import pytest

from tests.harness.factories import PlayerClient
from tests.tournaments.driver import TournamentDriver, confirm, players, text_of

pytestmark = pytest.mark.django_db


def pairings(tournament):
    return [game["entrants"] for game in tournament.state()["games"]]


def tied():
    tournament = TournamentDriver(players(3), seats=2, format="round_robin")
    for winner, loser in ((1, 2), (2, 3), (3, 1)):
        tournament.beat(winner, loser, 30)
    return tournament


def test_a_tie_is_settled_by_play_off_or_decision_in_place_of_the_lot():
    tournament = tied()
    by_lot = tournament.state()["champion"]
    assert "Settle a tie" in tournament.read(by=tournament.organiser)
    for order, method, words in (
        ([2, 3, 1], "play_off", "By play-off: P2, P3, P1."),
        ([3, 1, 2], "decision", "By the organiser’s decision: P3, P1, P2."),
    ):
        tournament.submit("ties/", "Save", order=order, method=method)
        assert tournament.state()["champion"] == order[0]
        assert words in tournament.read() and words in tournament.read("log/")
    tournament.submit("ties/", "Save", method="lot")
    assert tournament.state()["champion"] == by_lot


def test_a_decision_cannot_overrule_the_results():
    tournament = tied()
    assert "different entrant" in text_of(
        tournament.post("ties/", order=[1, 1, 2], method="decision")
    )
    tournament.post("ties/", order=[2, 3, 1], method="decision")
    confirm(tournament.organiser, tournament.beat(1, 2, 0))
    assert tournament.state()["champion"] == 1
    assert "no longer tied" in text_of(tournament.post("ties/", order=[2, 3, 1], method="play_off"))


def test_two_entrants_swap_until_their_games_begin():
    tournament = TournamentDriver(players(8), seats=2)
    tournament.score(1)
    tournament.submit("seeds/", "Swap them", first=4, second=2)
    assert pairings(tournament)[:4] == [[1, 8], [2, 5], [4, 7], [3, 6]]
    assert "The seeds were changed. 2: P4, 4: P2." in tournament.read("log/")
    tournament.keep_score(2, "caida:0")
    for started in (8, 5):
        assert "cannot be moved" in text_of(tournament.post("seeds/", first=started, second=3))
    assert "two different" in text_of(tournament.post("seeds/", first=3, second=3))


def test_the_seeds_can_be_reordered_and_the_others_make_room(tournament):
    assert "not available" in text_of(tournament.submit("seeds/", "Save", seed3=2, seed4=2))
    tournament.submit("seeds/", "Save", seed4=1)
    assert pairings(tournament)[:2] == [[4, 3], [1, 2]]


def test_a_latecomer_fills_a_bye_and_the_results_stay_with_their_games():
    tournament = TournamentDriver(players(6), seats=2)
    tournament.score(1)
    before = tournament.state()["games"][0]
    question = tournament.post("entrants/", entrants="Tarde")
    assert "Against P2, who has a bye" in text_of(question)
    confirm(tournament.organiser, question)
    assert (tournament.state()["games"][0], pairings(tournament)[-1]) == (before, [2, 7])
    assert "Added after the draw: Tarde." in tournament.read("log/")
    tournament.score(3)
    assert "No bye or group" in text_of(tournament.post("entrants/", entrants="Otro", place=0))
    tournament.play_all()
    assert tournament.state()["champion"] == 1


@pytest.mark.parametrize(
    ("format", "size", "place", "rivals"), [("round_robin", 4, 0, 4), ("groups", 7, 1, 3)]
)
def test_a_latecomer_plays_everyone_in_the_group(format, size, place, rivals):
    tournament = TournamentDriver(players(size), seats=2, format=format)
    tournament.score(1)
    assert "one at a time" in text_of(tournament.post("entrants/", entrants="A\nB", place=place))
    tournament.post("entrants/", entrants="Tarde", place=place)
    assert sum(size + 1 in pair for pair in pairings(tournament)) == rivals
    assert "You play" in tournament.read(by=tournament.player(size + 1))
    tournament.play_all()
    assert tournament.state()["status"] == "finished"
    assert "No bye or group" in text_of(tournament.post("entrants/", entrants="Otro", place=place))


def test_a_new_draw_includes_a_latecomer_like_anyone_else():
    tournament = TournamentDriver(players(3), seats=2)
    tournament.post("entrants/", entrants="Tarde", place=0)
    tournament.post("start/", in_order="on")
    assert pairings(tournament) == [[1, 4], [2, 3], [None, None]]


def test_a_round_changes_its_length_until_it_begins(tournament):
    empty_sheet = tournament.keep_score(1)
    tournament.submit("rounds/", "Save", **{"knockout-1": 2, "final": 3})
    assert "no longer counts" in tournament.organiser.read(empty_sheet)
    assert "Semi-finals: 2 chicas to win." in tournament.read()
    assert "changed. Final: 3 chicas to win." in tournament.read("log/")
    assert "It takes 2 chicas" in text_of(tournament.score(1))
    tournament.score(1, "40-2, 40-4")
    assert "Semi-finals has begun" in text_of(tournament.post("rounds/", **{"knockout-1": 1}))
    tournament.submit("rounds/", "Save", final=1)
    tournament.score(2, "40-2, 40-4")
    tournament.score(3)
    assert tournament.state()["champion"] == 1


@pytest.mark.parametrize(
    ("page", "button", "theirs", "mine"),
    [
        ("settings/", "Save", {"title": "Suya"}, {"title": "Mía"}),
        ("entrants/1/", "Save", {"first": "Suya"}, {"first": "Mía"}),
        ("entrants/1/", "Free the place", {"name": "Suya"}, {"name": "Mía"}),
        ("seeds/", "Save", {"seed4": 1}, {"seed3": 1}),
        ("rounds/", "Save", {"final": 2}, {"final": 3}),
        ("ties/", "Save", {"order": [1, 2, 3]}, {"order": [3, 2, 1]}),
    ],
)
def test_an_open_page_asks_before_it_overwrites_another_organisers_change(
    page, button, theirs, mine
):
    tournament = tied() if page == "ties/" else TournamentDriver()
    action, left_open = tournament.form(page, button)
    tournament.submit(page, button, tournament.second_organiser(), **theirs)

    def shown():
        return tournament.state(), tournament.read("log/").count("<time")

    before = shown()
    question = tournament.organiser.post(action, left_open | mine)
    assert "Someone changed this after you opened the page" in text_of(question)
    assert shown() == before
    confirm(tournament.organiser, question)
    assert shown() != before


def test_a_form_sent_twice_asks_nothing(tournament):
    for page, change in (("settings/", {"title": "Otra"}), ("rounds/", {"final": 2})):
        action, form = tournament.form(page, "Save")
        assert [tournament.organiser.post(action, form | change).status_code for _ in "12"] == [
            302
        ] * 2


def test_an_organiser_can_be_removed_but_not_the_last(tournament):
    second = tournament.second_organiser()
    link = tournament.link("settings/", "organiser-link")
    assert tournament.post("remove-organiser/", PlayerClient(), organiser=1).status_code == 403
    action, step_down = tournament.form("settings/", "Stop being an organiser")
    confirm(tournament.organiser, tournament.submit("settings/", "Remove Organiser 2"))
    assert tournament.score(1, by=second).status_code == 403
    assert second.post(link).status_code == 404
    assert "An organiser was removed." in tournament.read("log/")
    assert "needs one organiser" in text_of(
        tournament.organiser.post(action, step_down, follow=True)
    )
