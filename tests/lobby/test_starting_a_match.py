from dataclasses import replace

import pytest

from game.lobby.level_suggestion import suggest_level
from game.rules import PRESETS
from game.tables.models import Match
from tests.harness.factories import code_in, deal, table


def test_every_field_is_optional(ana):
    started = table(code_in(ana.post("/play/").url))
    assert (started.rules, [s.level for s in started.occupants]) == (PRESETS["clasico"], [None, 2])


def test_partner_level_and_house_rules(ana):
    form = {"seats": " 4", "level": 3, "partner": 6, "rules": "QUITO", "ronda": 4, "falla": ""}
    started = table(code_in(ana.post("/play/", form).url))
    assert [occupant.level for occupant in started.occupants] == [None, 3, 6, 3]
    assert started.rules == replace(PRESETS["quito"], ronda=4)


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("seats", 3, "2, 4"),
        ("level", 8, "6, 7"),
        ("rules", "lima", "quito"),
        ("ronda", 3, "0, 2, 4"),
    ],
)
def test_a_wrong_choice_is_named(ana, field, value, cause):
    response = ana.post("/play/", {field: value})
    assert response.status_code == 400
    assert cause in response.text
    assert not Match.objects.exists()


def test_home_offers_to_resume_only_your_own_unfinished_match(ana, luis):
    code = deal(ana, 1)
    assert f"/t/{code}/" in ana.read("/")
    assert code not in luis.read("/")
    ana.act(code, "resign")
    assert code not in ana.read("/")


@pytest.mark.parametrize(
    ("level", "winners", "suggested"),
    [
        (3, [0, 0], 3),
        (3, [0, 1, 0, 0], 4),
        (3, [1, 1, 1], 2),
        (1, [1, 1, 1], 1),
        (3, [0, 0, 0, 1, 1], 3),
    ],
)
def test_a_few_matches_suggest_a_level(ana, level, winners, suggested):
    for winner in winners:
        code = deal(ana, level)
        Match.objects.filter(code=code).update(status="finished", winner=winner)
    assert suggest_level(ana.id).suggested == suggested
    for page in ("/", f"/t/{code}/suggestion/"):
        assert (f"level {suggested}" in ana.read(page)) == (suggested != level)


@pytest.mark.parametrize(
    ("level", "winner", "offered"), [(3, 0, True), (3, 1, False), (7, 0, False)]
)
def test_a_win_offers_the_next_level(ana, level, winner, offered):
    code = deal(ana, level)
    Match.objects.filter(code=code).update(status="finished", winner=winner)
    assert (f'name="level" value="{level + 1}"' in ana.read(f"/t/{code}/suggestion/")) == offered
