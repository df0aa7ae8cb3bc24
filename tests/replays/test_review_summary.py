"""The reviews here are made up, so that no test depends on how well the bots judge."""

import re

import pytest

from game.rules import side_of
from game.tables.models import LoggedMove
from tests.harness.factories import table
from tests.replays.matches import STEP, finished, resigned, reviewed, states_of, whole_record


def moments(page):
    return [int(move) for move in re.findall(r"<b>Move (\d+)</b>", page)]


def luck_and_play(page):
    return [int(figure.replace("−", "-")) for figure in re.findall(r"<b>([+−]\d+)</b>", page)]


def test_the_three_costliest_moves_of_the_seat_come_worst_first(ana):
    code = finished(ana, 3)
    reviewed(code, {0: 0.03, 2: 0.3, 3: 0.5, 4: 0.02, 6: 0.1})
    page = ana.read(f"/t/{code}/replay/")
    assert moments(page) == [3, 7, 1]
    assert page.partition('class="moments"')[2].count("Try it again") == 3
    assert "Blunder: 1" in page
    assert moments(ana.read(f"/t/{code}/replay/?seat=1"))[0] == 4


def test_without_faults_the_moments_are_the_swings_and_nothing_is_called_better(ana):
    code = finished(ana, 3)
    reviewed(code, {2: 0.04}, noise=0.05)
    page = ana.read(f"/t/{code}/replay/?move=3")
    assert len(moments(page)) == 3
    assert page.count("Nothing was clearly better") == 3
    assert "Better:" not in page


def test_a_move_is_graded_on_the_table_only_where_its_hand_is_seen(ana):
    code = finished(ana, 3)
    reviewed(code, {3: 0.25})
    path = f"/t/{code}/replay/?move=4"
    assert "Blunder" not in ana.read(path, headers=STEP)
    opened = ana.read(f"{path}&open=1", headers=STEP)
    assert "Blunder" in opened
    assert re.search(r"Played: .* \(35%\).*\s.*Better: .* \(60%\)", opened)


@pytest.mark.parametrize(
    ("cost", "culprit"), [(0.1, "The cards counted"), (0.4, "The play counted")]
)
def test_luck_and_play_add_up_to_the_result(ana, cost, culprit):
    code = finished(ana, 3)
    loser = 1 - table(code).winner
    reviewed(code, {loser: cost})
    page, play = ana.read(f"/t/{code}/replay/?seat={loser}"), round(100 * cost)
    assert luck_and_play(page) == [play - 50, -play]
    assert culprit in page
    assert luck_and_play(ana.read(f"/t/{code}/replay/?seat={1 - loser}")) == [50 - play, play]


def test_the_graph_has_a_line_for_each_chica_which_ends_on_its_result(ana):
    code = finished(ana, 3, 3, 3, rules="quito")
    reviewed(code)
    lines = re.findall(r'<polyline points="([^"]+)"', ana.read(f"/t/{code}/replay/"))
    chicas = states_of(whole_record(4, "quito"))[-1].chicas
    heights = [[float(point.split(",")[1]) for point in line.split()] for line in lines]
    assert [line[-1] for line in heights] == [100 * (c.winner != side_of(0)) for c in chicas]
    assert {height for line in heights for height in line[:-1]} == {40}


def test_nobody_is_graded_on_a_stand_ins_move(ana, luis):
    code = resigned(luis, ana, luis)
    LoggedMove.objects.filter(ply=2).update(by_bot=True)
    assert reviewed(code, {2: 0.5}).accuracies == [100, 100]
    assert "Blunder: 0" in ana.read(f"/t/{code}/replay/")


def test_a_bot_is_graded_on_its_own_moves(ana):
    code = resigned(ana, ana, 3)
    LoggedMove.objects.filter(ply=1).update(by_bot=True)
    mine, its = reviewed(code, {1: 0.5}).accuracies
    assert its < mine
