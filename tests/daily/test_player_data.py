import json

from game.circles.models import Circle, Member
from game.daily.models import Attempt, Day, WorldListChoice
from game.daily.standings import get_distribution
from game.players import erasure, player_data
from tests.daily.helpers import begin, circle_of, rows, score
from tests.daily.moments import TODAY
from tests.harness.factories import advance
from tests.players.helpers import link_of


def test_the_export_has_results_circles_and_settings_but_no_cards(ana, travel):
    circle_of(ana)
    ana.post("/daily/name/", {"off": "1"})
    score(ana, 10)
    travel("2026-12-17T12:00-05:00")
    advance(begin(ana), 4)
    document = player_data.export(ana.id)["daily"]
    finished, unfinished = document["attempts"]
    assert (finished["number"], finished["margin"]) == (16, 10)
    assert set(unfinished) == {"day", "number", "counted", "table", "finished"}
    assert (document["circles"][0]["name"], document["settings"]) == (
        "Primos",
        {"world_list": "off"},
    )
    assert not any(day.seed in json.dumps(document) for day in Day.objects.all())


def test_a_forgotten_player_leaves_every_standing_and_their_circle_goes_on(ana, luis):
    path = circle_of(ana, luis)
    circle_of(ana, title="Sola")
    ana.post("/daily/name/", {"name": "Ana"})
    score(ana, 20)
    score(ana, 2, practice=1)
    score(luis, 2)
    erasure.erase(ana.id)

    assert rows(luis.read("/daily/"), "world") == ["1 You +2"]
    assert get_distribution(TODAY).players == 1
    assert "Change the link" in luis.read(path)
    assert [model.objects.count() for model in (Attempt, Circle, Member, WorldListChoice)] == [
        1,
        1,
        1,
        0,
    ]


def test_an_attempt_from_a_joined_device_is_forgotten_too(ana, luis):
    score(ana, 20)
    score(luis, 2)
    luis.post(link_of(ana))
    erasure.erase(ana.id)
    assert (Attempt.objects.count(), get_distribution(TODAY).players) == (0, 0)
