"""What a bot does in a person's seat is not that person's."""

from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from game.rules import Played
from game.tables.models import Match, Seat
from game.tables.services import absences, moves
from tests.harness.factories import best_move, deal, find_moment, let_time_pass, table


def falls_and_clears(state, events):
    made = events[0]
    return isinstance(made, Played) and made.play.caida and made.play.limpia and state.ply == 2


@pytest.fixture
def stood_in(ana, luis):
    """A finished match in which a bot made a caída y limpia for Luis."""
    moment = find_moment(falls_and_clears, within=2)
    code = deal(ana, luis, seed=moment["seed"], moves=moment["moves"][:1], clock=15)
    ana.page(code)
    let_time_pass(code, timedelta(minutes=1))
    moves.play_due_move(code, best_move(table(code).snapshot.state), 1)
    assert absences.resign(code, ana.id).ply == 2
    return code


def test_a_stand_in_earns_the_player_nothing(stood_in, luis):
    assert set(Seat.objects.values_list("caidas", "limpias")) == {(0, 0)}
    assert "Caídas: 1" not in luis.page(stood_in)
    stored = table(stood_in).snapshot
    Match.objects.update(snapshot="")
    assert table(stood_in).snapshot == stored


@pytest.mark.parametrize(("level", "credit"), [(None, 0), (4, 1)])
def test_stored_matches_lose_that_credit_but_a_bot_keeps_its_own(stood_in, level, credit):
    Seat.objects.filter(number=1).update(caidas=1, limpias=1, level=level)
    migration = import_module("game.tables.migrations.0004_by_eye")
    migration.leave_out_stand_ins(apps, SimpleNamespace(connection=connection))
    assert Seat.objects.values_list("caidas", "limpias").get(number=1) == (credit, credit)
