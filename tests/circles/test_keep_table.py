import pytest

from game.circles.models import Circle
from game.rules import PRESETS
from tests.harness.factories import advance, deal


def finished(*people, **options):
    code = deal(*people, **options)
    people[0].act(code, "resign")
    return code


def names():
    return [member.name for member in Circle.objects.get().members.active()]


def test_the_circle_is_named_after_everyone_who_played(ana, luis, rosa):
    ana.post(f"/t/{advance(deal(ana, luis, rosa, 3)).code}/keep/")
    assert Circle.objects.get().name == "Ana, Luis and Rosa"


def test_one_tap_makes_the_circle_with_the_tables_rules_and_asks_the_others(ana, luis):
    code = finished(ana, luis, rules=PRESETS["quito"], clock=60)
    assert "Keep this table" in ana.page(code)
    table = ana.post(f"/t/{code}/keep/").url
    assert "This table is now your circle" in ana.read(table)
    circle = Circle.objects.get()
    settings = circle.get_settings()
    assert (circle.name, names()) == ("Ana and Luis", ["Ana"])
    assert (settings.ruleset, settings.size, settings.clock) == (PRESETS["quito"], 2, 60)
    assert "Ana has kept your table" in luis.told()
    assert table in luis.told()
    luis.post(table, {"name": "Luis"})
    assert names() == ["Ana", "Luis"]
    assert "kept your table" not in luis.told()


def test_a_second_tap_or_a_second_person_finds_the_same_circle(ana, luis):
    code = finished(ana, luis)
    assert len({player.post(f"/t/{code}/keep/").url for player in (ana, ana, luis)}) == 1
    assert names() == ["Ana"]


def test_a_changed_link_is_not_handed_out_again(ana, luis):
    code = finished(ana, luis)
    ana.post(ana.post(f"/t/{code}/keep/").url.replace("table/", "new-link/"))
    assert luis.post(f"/t/{code}/keep/").status_code == 404
    assert "kept your table" not in luis.told()


@pytest.mark.parametrize("case", ["watcher", "public", "bots", "unfinished"])
def test_only_those_who_finished_a_private_match_can_keep_it(ana, luis, rosa, case):
    play = deal if case == "unfinished" else finished
    code = play(ana, 1 if case == "bots" else luis, public=case == "public")
    player = rosa if case == "watcher" else ana
    rosa.occupant()
    assert "Keep this table" not in player.page(code)
    assert player.post(f"/t/{code}/keep/").status_code == 403
    assert not Circle.objects.exists()
