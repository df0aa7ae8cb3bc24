from dataclasses import replace

import pytest
from django.test import Client

from game.tournaments.models import Tournament
from game.tournaments.views import organisers
from tests.harness.factories import PlayerClient
from tests.tournaments.driver import FOUR, TournamentDriver, confirm, text_of

pytestmark = pytest.mark.django_db


def pairs(count):
    return "\n".join(f"Ana {n} y Luis {n}" for n in range(count))


def test_the_size_is_shown_before_the_draw_and_the_state_after_it():
    tournament = TournamentDriver(pairs(13), drawn=False)
    assert "12 games · 4 rounds · 3 byes" in tournament.read(by=tournament.organiser)
    assert (
        tournament.state().items() >= {"status": "waiting", "champion": None, "games": []}.items()
    )
    tournament.post("start/")
    state = tournament.state()
    assert state["status"] == "playing"
    assert [game["round"] for game in state["games"]] == [1] * 5 + [2] * 4 + [3] * 2 + [4]
    assert state["games"][-1]["entrants"] == [None, None]


@pytest.mark.parametrize(
    ("form", "problem"),
    [
        ({"title": " "}, "Give the tournament a name."),
        ({"format": "swiss"}, "knockout, round_robin, groups"),
        ({"seats": "3"}, '"seats" must be one of these: 2, 4.'),
        ({"rules": "madrid"}, "The rules must be"),
        ({"entrants": "Ana y Luis"}, "at least two entrants"),
        ({"entrants": pairs(129)}, "129 entrants, and the most is 128"),
        ({"entrants": "Ana y Luis\nluis y ANA"}, "is there twice, on lines 1 and 2"),
    ],
)
def test_a_refused_form_names_the_cause_and_keeps_the_list(ana, form, problem):
    form = {"title": "Copa", "format": "groups", "entrants": FOUR} | form
    response = ana.post("/tournaments/", form)
    assert response.status_code == 400
    assert problem in text_of(response) and form["entrants"] in text_of(response)


def test_how_the_list_is_read_can_be_seen_before_anything_is_made(ana):
    form = {"format": "groups", "entrants": pairs(13), "third_place": "on"}
    for path, more in (("/tournaments/reading/", {}), ("/tournaments/", {"check": ""})):
        assert "13 pairs · 4 groups · 23 games · 6 rounds" in text_of(ana.post(path, form | more))
    assert "Your tournaments" not in ana.read("/tournaments/")


def test_typing_a_list_slowly_does_not_use_up_the_right_to_send_it(ana, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(organisers, "CHANGES", replace(organisers.CHANGES, per_player=1))
    form = {"title": "Copa", "entrants": FOUR}
    assert [ana.post("/tournaments/reading/", form).status_code for _ in range(2)] == [200, 200]
    assert ana.post("/tournaments/", form).status_code == 302
    monkeypatch.setattr(organisers, "CHANGES", replace(organisers.CHANGES, per_player=0))
    refused = ana.post("/tournaments/", form)
    assert refused.status_code == 429 and FOUR in text_of(refused)


def test_an_organiser_who_plays_is_led_to_their_place(tournament):
    assert f'href="{tournament.private_link(1)}"' in tournament.read(
        "entrants/1/", tournament.organiser
    )
    tournament.player(1, guest=tournament.organiser)
    assert "I play here" not in tournament.read("entrants/2/", tournament.organiser)


def test_the_draw_is_random_and_can_be_made_again_until_the_first_game():
    tournament = TournamentDriver(pairs(16))
    first = tournament.state()["games"]
    assert first[0]["entrants"] == [1, 16]
    question = tournament.post("start/", draws=1)
    assert tournament.state()["games"] == first
    confirm(tournament.organiser, question)
    second = tournament.state()["games"]
    tournament.post("start/", draws=1)
    assert first != second == tournament.state()["games"]
    tournament.score(1)
    assert "The first game has begun" in text_of(tournament.post("start/"))
    assert tournament.state()["games"][1:8] == second[1:8]


def test_a_change_to_what_was_drawn_asks_and_takes_the_draw_back(tournament):
    for action, form in [
        ("entrants/", {"entrants": "Sol y Mar"}),
        ("entrants/1/remove/", {}),
        ("settings/", {"title": "Copa", "format": "round_robin", "rules": "quito"}),
    ]:
        question = tournament.post(action, **form)
        assert "The draw would have to be made again" in text_of(question)
        assert tournament.state()["status"] == "playing"
        confirm(tournament.organiser, question)
        assert tournament.state()["status"] == "waiting"
        tournament.post("start/")
    assert (tournament.names()[-1], len(tournament.winners())) == ("Sol y Mar", 6)


def test_the_settings_page_shows_the_rules_as_they_are():
    tournament = TournamentDriver(rules="quito", ronda="4", third_place="on")
    page = tournament.read("settings/", tournament.organiser)
    assert 'value="quito" checked' in page and page.count(" selected") == 1
    tournament.post(
        "settings/", title="Otra", format="knockout", rules="quito", ronda=4, third_place="on"
    )
    assert tournament.state().items() >= {"title": "Otra", "status": "playing"}.items()


def test_people_sign_up_alone_or_in_pairs_and_those_alone_are_drawn_together(ana, luis, rosa, pepe):
    tournament = TournamentDriver("", drawn=False)
    assert "Sign up to play" in tournament.read()
    for person in (ana, ana, luis, rosa):
        tournament.post("sign-up/", person, name=person.name)
    assert "add a surname" in text_of(tournament.post("sign-up/", pepe, name="ANA"))
    tournament.post("sign-up/", pepe, name="Pepe", partner="Eva", team="Los Chullas")
    question = tournament.post("start/")
    assert "without a partner" in text_of(question)
    confirm(tournament.organiser, question)
    *drawn, team = tournament.names()
    assert (sorted(" y ".join(drawn).split(" y ")), team) == (
        ["Ana", "Luis", "Rosa"],
        "Los Chullas",
    )
    assert all("You play " in tournament.read(by=person) for person in (ana, luis, rosa, pepe))
    assert "Signing up has closed" in text_of(
        tournament.post("sign-up/", PlayerClient(), name="Tarde")
    )


def test_a_pasted_list_of_people_can_be_drawn_into_pairs():
    tournament = TournamentDriver("Ana\nLuis\nRosa y Pepe", alone="on")
    assert {frozenset(name.split(" y ")) for name in tournament.names()} == {
        frozenset({"Ana", "Luis"}),
        frozenset({"Rosa", "Pepe"}),
    }


def test_players_take_their_places_by_the_private_link_one_each(tournament, ana, luis, rosa):
    link = tournament.private_link(1)
    assert "I am Luis" in ana.read(link)
    tournament.player(1, 0, ana)
    assert "You play Inés y Juan" in ana.read(link)
    assert "already taken" in text_of(rosa.post(link, {"position": 0, "name": "Ana"}))
    other = ana.post(tournament.private_link(2), {"position": 0, "name": "Rosa"})
    assert "You already play in this tournament" in text_of(other)
    tournament.player(1, 1, luis)
    assert "Every place here is taken" in rosa.read(link)


def test_a_replaced_player_loses_the_place_and_the_link(tournament):
    ana, link = tournament.player(1), tournament.private_link(1)
    tournament.post("entrants/1/replace/", position=0, name="Sofía")
    assert tournament.names()[0] == "Sofía y Luis"
    assert ana.get(link).status_code == 404
    assert tournament.score(1, by=ana).status_code == 403
    assert "You play Inés y Juan" in tournament.read(by=tournament.player(1))
    assert "A player was replaced in Sofía y Luis." in tournament.read("log/")


def test_a_second_organiser_joins_by_a_link_that_works_once(tournament, ana, luis):
    link = tournament.link("settings/", "organiser-link")
    assert "Become an organiser" in ana.read(link)
    assert tournament.score(1, by=ana).status_code == 403
    ana.post(link)
    assert luis.post(link).status_code == 404
    tournament.score(1, by=ana)
    assert tournament.winners()[0] == 1


def test_a_deleted_tournament_says_so(tournament):
    tournament.insist("delete/")
    assert "There is no tournament at this link" in tournament.read()


@pytest.mark.parametrize("stuck", [".", "),", "%C2%A0", "_", "😀", "\u200e", "привет", "ven"])
def test_a_link_survives_what_a_chat_sticks_to_it(tournament, stuck):
    sheet = tournament.post("games/1/keep-score/").request["PATH_INFO"]
    organise = f"{tournament.path}organise/{Tournament.objects.get().organiser_key}/"
    assert Client().get(organise[:-1] + stuck, follow=True).status_code == 200
    assert Client().get(organise + stuck, follow=True).status_code == 200
    for link in (tournament.path, tournament.path.lower(), tournament.private_link(1), sheet):
        for address in (link + stuck, link.rstrip("/") + stuck):
            assert "Ana y Luis" in text_of(Client().get(address, follow=True))
