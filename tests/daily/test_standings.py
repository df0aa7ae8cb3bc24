import pytest
from django.db import connection

from game.daily.histogram import histogram_bars
from game.daily.models import Attempt, Day
from game.daily.results import RESIGNED
from game.daily.standings import MarginDistribution
from game.players import player_data
from game.players.models import Player
from tests.daily.helpers import circle_of, crowd, rows, score, words
from tests.daily.moments import TODAY


def world(guest):
    return rows(guest.read("/daily/"), "world")


def test_equal_margins_share_a_rank(ana):
    crowd(20, 8, -2, -30)
    score(ana, 8)
    assert [row.split()[0] for row in world(ana)] == ["1", "2", "2", "4", "5"]
    page = words(ana.read("/daily/"))
    assert "Rank 2 of 5" in page
    assert "You did better than 50% of the others. Finished: 5. Won: 3." in page


def test_a_player_who_beat_nobody_is_not_given_a_percentage(ana):
    crowd(8)
    score(ana, 8)
    page = words(ana.read("/daily/"))
    assert "Finished: 2. Won: 2." in page
    assert "better than" not in page


def test_the_only_player_is_not_compared_with_nobody(ana):
    score(ana, -4)
    page = words(ana.read("/daily/"))
    assert "You are the first to finish today" in page
    assert "%" not in page
    assert 'class="histogram"' not in ana.read("/daily/")


def test_a_player_below_the_best_ten_sees_their_own_line(ana):
    crowd(*range(2, 26, 2))
    score(ana, -2)
    assert world(ana)[-2:] == ["10 No name +6", "13 You −2"]


def test_the_histogram_holds_everyone_and_marks_me_and_par():
    field = MarginDistribution(
        {RESIGNED: 1, -64: 1, -32: 1, -30: 2, -6: 3, -2: 1, 2: 5, 6: 1, 8: 900, 64: 1}
    )
    bars = histogram_bars(field, mine=-2, par=18)
    assert [bar.players for bar in bars] == [3, 2, 0, 0, 0, 4, 6, 900, 0, 0, 0, 1]
    assert [(bar.low, bar.high) for bar in bars if bar.has_me or bar.has_par] == [
        (-6, -2),
        (14, 18),
    ]
    assert all((bar.height >= 4) == (bar.players > 0) for bar in bars)


def test_a_screen_reader_gets_the_histogram_as_a_list(ana):
    crowd(40, 10)
    score(ana, 8)
    Day.objects.update(par=-20, par_scores=[20, 40])
    page = words(ana.read("/daily/"))
    assert "−24 to −20: 0, Par +8 to +12: 2, You +32 or better: 1" in page


def test_a_name_shows_to_the_world_only_once_it_is_chosen_for_that(ana, luis):
    circle_of(ana)
    score(ana, 10)
    assert world(luis) == ["1 No name +10"]
    ana.post("/daily/name/", {"name": "  Anita <b> "})
    assert "Anita &lt;b&gt;" in luis.get("/daily/").text
    player_data.hide_names(ana.id)
    assert world(luis) == ["1 No name +10"]


def test_a_player_can_stay_off_the_world_list_and_come_back(ana, luis, travel):
    score(ana, 10)
    ana.post("/daily/name/", {"off": "1", "name": ""})
    assert (world(luis), world(ana)) == ([], ["1 You +10"])
    travel("2026-12-17T12:00-05:00")
    score(ana, 4)
    assert world(luis) == []
    ana.post("/daily/name/", {"name": "Ana"})
    assert world(luis) == ["1 Ana +4"]
    assert rows(luis.read(f"/daily/{TODAY}/"), "world") == ["1 Ana +10"]


@pytest.mark.parametrize(("name", "cause"), [(" \u202e ", "Type a name"), ("a" * 25, "too long")])
def test_a_bad_name_is_explained(ana, name, cause):
    assert cause in ana.post("/daily/name/", {"name": name, "next": "/daily/"}, follow=True).text
    assert not Player.objects.exists()


def test_the_pages_take_a_fixed_number_of_queries(ana, luis, django_assert_num_queries):
    circle = circle_of(ana)
    score(ana, 2)
    for _ in range(2):
        with django_assert_num_queries(12):
            ana.get("/daily/")
        with django_assert_num_queries(8):
            ana.get(circle)
        for guest in crowd(*range(2, 14, 2)):
            guest.post(f"{circle}join/", {"name": "Primo"})
        circle_of(luis, ana)


def test_the_world_list_is_read_in_the_order_of_its_index(db):
    crowd(2, 4)
    if connection.vendor == "postgresql":
        # With so few rows it would rather sort them, if it were allowed.
        connection.cursor().execute("SET LOCAL enable_sort = off")
    plan = Attempt.objects.on_world_list(TODAY)[:10].explain()
    assert "world_list" in plan
    assert "TEMP B-TREE" not in plan
