"""Tournaments that release 1.2 ran keep their results, champions and order."""

import json
import re
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from game.tournaments.models import Tournament
from tests.tournaments.driver import TournamentDriver, confirm, text_of

pytestmark = pytest.mark.django_db
STORED = {
    each["fields"]["title"]: each
    for each in json.loads((Path(__file__).parent / "stored/1.2.json").read_text("utf-8"))
}
migration = import_module("game.tournaments.migrations.0003_store_finished_tables")


def upgraded(stored):
    names = "\n".join(entrant["name"] for entrant in stored["state"]["entrants"])
    tournament = TournamentDriver(names, drawn=False, seats=2)
    Tournament.objects.filter(code=tournament.code).update(version=100, **stored["fields"])
    for game, result in stored["results"].items():
        Tournament.objects.get(code=tournament.code).results.create(game=game, result=result)
    migration.store_finished_tables(apps, SimpleNamespace(connection=connection))
    return tournament


def standings(tournament):
    return re.findall(r'<tr class="\w*" data-entrant="(\d+)"', tournament.read())


@pytest.mark.parametrize("title", [t for t in STORED if STORED[t]["state"]["status"] == "finished"])
def test_a_finished_tournament_keeps_its_games_champion_and_order(title):
    tournament = upgraded(STORED[title])
    assert tournament.state() == STORED[title]["state"]
    assert standings(tournament) == STORED[title]["standings"]


@pytest.mark.parametrize("title", [t for t in STORED if STORED[t]["state"]["status"] == "playing"])
def test_a_tournament_in_progress_keeps_its_results_and_pairings_and_can_be_finished(title):
    tournament, before = upgraded(STORED[title]), STORED[title]["state"]
    assert tournament.state() == before
    tournament.play_all()
    games = tournament.state()["games"]
    assert tournament.state()["champion"]
    assert all(games[game["id"] - 1] == game for game in before["games"] if game["winner"])
    assert ("Seeds for the knockout" in tournament.read()) == (title == "groups begun")


def test_an_old_table_says_so_and_is_ordered_again_only_after_a_confirmed_correction():
    tournament = upgraded(STORED["walkover"])
    assert tournament.state()["champion"] == 3 and "earlier tie-breaks" in tournament.read()
    game = tournament.game_between(1, 4)
    question = confirm(tournament.organiser, tournament.score(game, "40-32"))
    assert "would be ordered again" in text_of(question) and tournament.state()["champion"] == 3
    confirm(tournament.organiser, question)
    assert tournament.state()["champion"] == 1
