from dataclasses import replace
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from game.rules import PRESETS, FourOfAKind
from game.rules import Ending as ChicaEnding
from game.tables.kinds import KINDS, Kind
from game.tables.models import LoggedMove, Match
from game.tables.services import locking
from tests.harness.factories import advance, deal, find_moment, let_time_pass, table
from tests.tables.test_absent_players import MINUTE


class Novel(Kind):
    key, label, live, result_actions = "novel", "Novel", True, "lobby/_play_again.html"


@pytest.fixture
def novel(monkeypatch):
    monkeypatch.setitem(KINDS, Novel.key, Novel())
    return Novel.key


def test_a_new_kind_outlives_one_players_deletion(ana, luis, novel):
    code = deal(ana, luis, kind=novel)
    ana.post("/me/delete/", {"confirm": "on"})
    assert [occupant.name for occupant in table(code).occupants] == ["", "Luis"]


def test_a_new_kind_allows_only_what_it_states(ana, luis, novel):
    code = deal(ana, luis, kind=novel)
    let_time_pass(code, MINUTE)
    assert "nobody to talk to" in ana.act(code, "say", text="hola")
    assert ana.post(f"/t/{code}/hint/").status_code == 403
    luis.act(code, "stand-in")
    assert not table(code).occupants[0].covered
    advance(code)
    assert ana.post(f"/t/{code}/rematch/").status_code == 409


def one_of_each_ending(ana):
    four = find_moment(lambda state, events: FourOfAKind in map(type, events), within=0)
    rules = replace(PRESETS["quito"], chicas_to_win=1)
    caidas = find_moment(
        lambda state, _: state.chicas and state.chicas[0].ending == ChicaEnding.FOUR_CAIDAS,
        rules=rules,
    )
    resigned = deal(ana, 1)
    ana.act(resigned, "resign")
    return {
        resigned: "resignation",
        deal(ana, 1, **four): "four_of_a_kind",
        deal(ana, 1, rules=rules, **caidas): "four_caidas",
        advance(deal(ana, 1)).code: "points",
    }


def test_listeners_hear_each_ending_once_by_its_name(ana, monkeypatch):
    heard = []
    listener = lambda match, table: heard.append((match.code, match.ending))  # noqa: E731
    monkeypatch.setattr(locking, "END_LISTENERS", [listener])
    endings = one_of_each_ending(ana)
    assert heard == list(endings.items())


def test_the_migration_names_the_endings_of_older_matches(ana):
    endings = one_of_each_ending(ana) | {deal(ana, 1): ""}
    Match.objects.update(ending="", snapshot="")
    migration = import_module("game.tables.migrations.0002_endings_and_move_times")
    migration.name_endings(apps, SimpleNamespace(connection=connection))
    assert dict(Match.objects.values_list("code", "ending")) == endings


def test_a_logged_move_has_its_time(ana):
    before = timezone.now()
    advance(deal(ana, 1), 2)
    first, second = LoggedMove.objects.order_by("ply").values_list("played_at", flat=True)
    assert before <= first <= second <= timezone.now()
