import pytest

from tests.tournaments.driver import HIDDEN, TournamentDriver, confirm, text_of

pytestmark = pytest.mark.django_db


def test_the_organiser_types_scores_up_to_a_champion_and_a_longer_final():
    tournament = TournamentDriver(third_place="on", final_chicas=2)
    tournament.score(1, " 40 – 22 ")
    tournament.post("games/2/result/", a0="18", b0="42")
    assert "It takes 2 chicas" in text_of(tournament.score(4, "40-22"))
    tournament.score(4, "40-22, 18-40; 30 a 42")
    assert tournament.state().items() >= {"status": "playing", "champion": 3}.items()
    tournament.score(3)
    assert (tournament.winners(), tournament.state()["status"]) == ([1, 3, 4, 3], "finished")
    assert "Copa Quito: the trophy goes to Eva y Raúl!" in tournament.read("champion/")


@pytest.mark.parametrize(
    ("scores", "cause"),
    [
        ("38-22", "Nobody reached 40 in 38–22. Did it end with four of a kind?"),
        ("40-42", "both reached 40"),
        ("40-22, 40-2", "already won before 40–2"),
        ("forty", "“forty” is not a score"),
        ("-40-22", "is not a score"),
        ("4000-22", "is not a score"),
        ("", "Type the points of both sides."),
        ("41-22", "Points come in twos"),
        ("400-22", "at most 64 points"),
    ],
)
def test_an_impossible_score_gets_its_cause_and_is_kept(tournament, scores, cause):
    answer = tournament.score(1, scores)
    assert answer.status_code in (400, 409)
    assert cause in text_of(answer) and f'value="{scores}"' in text_of(answer)
    assert tournament.winners()[0] is None


def test_an_odd_score_can_be_insisted_on_but_the_yes_holds_for_no_other(tournament):
    question = tournament.post("games/1/result/", a0="41", b0="22")
    assert "43–22 has an odd number" in text_of(
        confirm(tournament.organiser, question, a0="43", b0="22")
    )
    confirm(tournament.organiser, question, a0="41", b0="22")
    assert tournament.state()["games"][0]["scores"] == [[41, 22]]


def test_four_of_a_kind_and_a_walkover(tournament):
    tournament.post("games/1/result/", a0="30", b0="4", ending0="four_of_a_kind:1")
    tournament.post("games/2/result/", walkover=0)
    assert tournament.winners() == [4, 2, None]
    assert "4–30 (four of a kind)" in tournament.read("log/") and "by walkover" in tournament.read()
    refused = tournament.post("games/3/result/", ending0="four_caidas:0")
    assert "four caídas do not win" in text_of(refused)


def test_one_side_types_and_the_other_confirms(tournament):
    ana, luis, ines = tournament.player(1), tournament.player(1, 1), tournament.player(4)
    tournament.score(1, by=ana)
    tournament.score(1, by=luis)
    assert tournament.winners()[0] is None
    assert "Confirm this result" not in tournament.read(by=luis)
    form = dict(
        HIDDEN.findall(tournament.read(by=ines).partition('id="mine"')[2].partition("</form>")[0])
    )
    tournament.post("games/1/result/", luis, **form)
    assert tournament.winners()[0] is None
    tournament.post("games/1/result/", ines, **form)
    assert tournament.winners()[0] == 1
    assert "the winner of game 2 (Rosa y Pepe – Eva y Raúl)" in tournament.read(by=ana)
    assert "Your tournament is over" in tournament.read(by=ines)


def test_sides_that_disagree_leave_it_to_the_organiser(tournament):
    ana, ines = tournament.player(1), tournament.player(4)
    tournament.score(1, "40-22", ana)
    assert "Your rivals gave another score" in text_of(tournament.score(1, "22-40", ines))
    assert tournament.read(by=tournament.organiser).count("Confirm this result") == 2
    assert tournament.post("games/1/result/", ana, walkover=0).status_code == 403
    assert "awaits your decision" in tournament.organiser.told()
    tournament.score(1, "22-40")
    assert "awaits your decision" not in tournament.organiser.told()
    assert "only an organiser can change" in text_of(tournament.score(1, "40-22", ana))
    assert tournament.winners()[0] == 4


def test_the_organiser_can_discard_a_score_that_was_sent_by_mistake(tournament):
    ana, ines = tournament.player(1), tournament.player(4)
    tournament.score(1, by=ana)
    assert "games/1/reopen/" in tournament.read("games/1/", tournament.organiser)
    tournament.insist("games/1/reopen/")
    assert "Reported by" not in tournament.read(by=ines) and "to confirm" not in ines.told()
    assert "Game 1 is to be played again" in tournament.read("log/")


def test_the_organisers_desk_lists_the_games_that_can_be_played_now(tournament):
    tournament.score(1)
    desk = (
        tournament.read(by=tournament.organiser)
        .partition('id="desk"')[2]
        .partition("</section>")[0]
    )
    assert [f"games/{game}/" in desk for game in (1, 2, 3)] == [False, True, False]


def test_a_second_result_is_a_notice_or_a_question_and_never_a_silent_change(tournament):
    tournament.score(1)
    assert "already in" in text_of(tournament.score(1))
    question = tournament.score(1, "22-40")
    assert "It stands as: Win for Ana y Luis over Inés y Juan: 40–22." in text_of(question)
    assert tournament.winners()[0] == 1
    confirm(tournament.organiser, question)
    assert tournament.winners()[0] == 4


def correction(tournament, game, **submitted):
    form = tournament.read(f"games/{game}/", tournament.organiser).partition("Correct the result")[
        2
    ]
    form = form.partition("</form>")[0]
    return tournament.post(f"games/{game}/result/", **dict(HIDDEN.findall(form)), **submitted)


def test_a_correction_asks_only_if_it_undoes_later_games_and_names_them(tournament):
    for game in (1, 2, 3):
        tournament.score(game)
    correction(tournament, 1, a0=40, b0=30)
    assert (tournament.winners(), tournament.state()["games"][0]["scores"]) == (
        [1, 2, 1],
        [[40, 30]],
    )
    question = correction(tournament, 1, a0=30, b0=40)
    assert "Game 3 would be undone. Win for Ana y Luis over Rosa y Pepe" in text_of(question)
    assert tournament.winners() == [1, 2, 1]
    confirm(tournament.organiser, question, a0=30, b0=40)
    assert (tournament.winners(), tournament.state()["champion"]) == ([4, 2, None], None)
    assert "Game 1 was corrected" in tournament.read(
        "log/"
    ) and "Game 3 was undone" in tournament.read("log/")
    tournament.insist("games/1/reopen/")
    tournament.score(1)
    assert tournament.winners() == [1, 2, None]


def test_a_form_for_entrants_who_are_no_longer_in_the_game_is_refused(tournament):
    tournament.score(1)
    tournament.score(2)
    stale = dict(HIDDEN.findall(tournament.read("games/3/", tournament.organiser)))
    correction(tournament, 1, a0=0, b0=40)
    assert "now has other entrants" in text_of(
        tournament.post("games/3/result/", **stale, a0=40, b0=0)
    )
    assert tournament.winners()[2] is None


def test_a_withdrawal_gives_away_the_games_to_come_and_can_be_taken_back(tournament):
    ana = tournament.player(1)
    tournament.score(1)
    tournament.insist("entrants/1/withdraw/", ana)
    tournament.score(2)
    assert (tournament.state()["champion"], tournament.winners()) == (2, [1, 2, 2])
    assert "no game left" in text_of(tournament.post("entrants/2/withdraw/"))
    tournament.post("entrants/1/bring-back/")
    assert tournament.winners() == [1, 2, None]
