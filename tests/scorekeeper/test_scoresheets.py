import re

import pytest

from tests.tournaments.driver import TournamentDriver, text_of

pytestmark = pytest.mark.django_db


def scores(page):
    return tuple(map(int, re.findall(r'id="score-\d">(\d+)', page)))


def tap(guest, sheet, *calls, **form):
    for call in calls or [""]:
        page = text_of(guest.post(sheet, {"call": call, **form}, follow=True))
    return page


@pytest.fixture
def sheet(ana):
    return ana.post("/scorekeeper/", {"first": "Tías", "second": "Primos"}).url


def test_calls_add_up_survive_a_reload_and_can_be_undone(ana, sheet):
    page = tap(ana, sheet, "ronda:0", "caida_y_limpia:0", "caida:0", "limpia:0", "caida:1")
    assert scores(page) == scores(ana.read(sheet)) == (12, 2)
    assert (page.count("#back"), page.count("#spare")) == (1, 2)
    assert scores(tap(ana, sheet, undo="")) == (12, 0)
    assert "Tías 12–0 Primos" in re.sub("<[^>]+>", "", ana.read("/scorekeeper/"))


def test_what_is_withheld_is_explained_and_a_win_can_be_undone(ana, sheet):
    assert "A ronda pays nothing from 30 on." in tap(ana, sheet, *["ronda:0"] * 9)
    page = tap(ana, sheet, *["limpia:0"] * 4)
    assert scores(page) == (38, 0) and "A limpia pays nothing from 38 on." in page
    page = tap(ana, sheet, "caida:0")
    assert "The game goes to Tías" in page and "Zapatero: Primos, for" in page
    assert scores(tap(ana, sheet, undo="")) == (38, 0)
    tap(ana, sheet, "caida:0")
    assert scores(tap(ana, sheet, again="")) == (0, 0)


@pytest.mark.parametrize(
    ("piles", "points", "words"),
    [
        ({"pile1": " 23"}, (0, 10), "23 cards: 6 + 3 = 9, rounded up to 10."),
        ({"pile0": "19", "pile1": "17"}, (2, 0), "under 20, the larger pile"),
        ({"pile0": "20", "pile1": "20", "dealer": "0"}, (0, 6), "the side that did not deal"),
        ({"pile0": "20", "pile1": "20"}, (0, 0), "choose who dealt"),
        ({"pile0": "20"}, (0, 0), "type the other pile too"),
        ({"pile0": "25", "pile1": "19"}, (0, 0), "That makes 44 cards"),
        ({"pile0": "41"}, (0, 0), "That makes 41 cards"),
        ({"pile0": "25", "pile1": "x"}, (0, 0), "Type how many cards"),
    ],
)
def test_the_count_comes_from_the_size_of_a_pile(ana, sheet, piles, points, words):
    page = tap(ana, sheet, "count", **piles)
    assert scores(page) == points and words in page


def test_others_follow_but_cannot_mark_and_a_stale_tap_adds_nothing(ana, luis, sheet):
    tap(ana, sheet, "caida:0", version=0)
    assert "had just changed" in tap(ana, sheet, "caida:0", version=0)
    assert "not change it" in tap(luis, sheet, "caida:1")
    assert scores(luis.read(sheet)) == (2, 0) and 'name="call"' not in luis.read(sheet)


def test_a_games_sheet_is_shared_shows_on_the_bracket_and_hands_its_result_in():
    tournament = TournamentDriver()
    ana, ines, rosa = tournament.player(1), tournament.player(4), tournament.player(2)
    sheet = tournament.keep_score(1, by=ana)
    assert tournament.keep_score(1, by=ines) == sheet
    assert "not change it" in tap(rosa, sheet, "caida:0")
    tap(ana, sheet, "ronda:0")
    tap(ines, sheet, "four_of_a_kind:1")
    ines.post(f"{sheet}hand-in/")
    assert tournament.winners()[0] is None and sheet in tournament.read()
    assert "Confirm this result" in ana.read(sheet)
    ana.post(f"{sheet}hand-in/")
    assert tournament.winners()[0] == 4
    assert "not change it" in tap(ana, sheet, undo="")


def test_a_sheet_stops_counting_when_its_game_is_undone():
    tournament = TournamentDriver()
    tournament.score(1)
    tournament.score(2)
    sheet = tournament.keep_score(3, by=tournament.organiser)
    tap(tournament.organiser, sheet, "four_of_a_kind:0")
    assert "It is being played now" in text_of(tournament.insist("games/1/result/", scores="0-40"))
    tournament.insist("games/3/call-off/")
    assert "no longer counts" in text_of(tournament.organiser.post(f"{sheet}hand-in/", follow=True))
    assert tournament.winners()[2] is None


def test_nobody_is_in_two_games_at_once():
    tournament = TournamentDriver("Ana\nLuis\nRosa", seats=2, format="round_robin")
    tap(tournament.organiser, tournament.keep_score(1, by=tournament.organiser), "caida:0")
    assert "That is under way" in text_of(tournament.post("games/2/keep-score/"))


def test_undo_says_what_it_takes_back_and_can_itself_be_undone(ana, sheet):
    assert "Undo <small>Limpia, Primos<" in tap(ana, sheet, "caida:0", "limpia:1")
    tap(ana, sheet, undo="")
    page = tap(ana, sheet, undo="")
    assert scores(page) == (0, 0) and 'Redo <small class="unseen">Caída, Tías<' in page
    assert scores(tap(ana, sheet, redo="")) == (2, 0)
    page = tap(ana, sheet, "count", pile0="23")
    assert "Undo <small>The count, 10–0<" in page and 'name="redo" disabled' in page
    assert scores(tap(ana, sheet, redo="")) == (12, 0)


def test_taps_made_ahead_of_the_server_count_once_each_however_often_they_are_sent(ana, sheet):
    taps = [("caida:0", "a", ""), ("limpia:0", "b", "a"), ("caida:1", "c", "b")]
    for call, id, previous in [taps[0], taps[0], taps[1], taps[2], taps[1]]:
        ana.post(sheet, {"call": call, "version": 0, "tap": id, "previous_tap": previous})
    assert scores(ana.read(sheet)) == (4, 2)
    tap(ana, sheet, "caida:1", version=3)
    assert "had just changed" in tap(ana, sheet, "caida:1", version=3, previous_tap="c")


def test_a_quick_second_call_does_not_spill_into_the_next_chica(ana):
    sheet = ana.post("/scorekeeper/", {"chicas_to_win": 2}).url
    ana.post(sheet, {"call": "four_of_a_kind:0", "version": 0, "tap": "a"})
    page = tap(ana, sheet, "limpia:0", version=0, previous_tap="a")
    assert "The chica had just ended" in page and scores(page) == (0, 0)
