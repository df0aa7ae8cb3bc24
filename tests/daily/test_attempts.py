from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.daily.models import Attempt, Day, MarginCount
from game.daily.standings import get_distribution
from game.rules import Ending
from game.tables.kinds import KINDS
from game.tables.models import Match
from tests.daily.helpers import begin, circle_of, crowd, end, rows, score, words
from tests.daily.moments import TODAY
from tests.harness.factories import PlayerClient, advance, table
from tests.players.helpers import link_of


def at_once(*actions):
    barrier = Barrier(len(actions))

    def run(action):
        barrier.wait()
        try:
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as threads:
        return list(threads.map(run, actions))


def test_looking_writes_nothing(ana, luis):
    circle = circle_of(luis)
    with CaptureQueriesContext(connection) as queries:
        for path in ("/", "/daily/", "/daily/2026-12-02/", "/daily/archive/", "/circles/", circle):
            assert ana.get(path).status_code == 200
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_the_attempt_is_resumed_where_it_was_left(ana):
    code = begin(ana)
    advance(code, 6)
    assert "Carry on" in ana.read("/daily/")
    assert begin(ana) == begin(ana, TODAY) == code
    assert (table(code).ply, [each.level for each in table(code).occupants]) == (6, [None, 4])


def test_tabs_that_start_at_once_share_one_attempt(transactional_db):
    tabs = [PlayerClient() for _ in range(4)]
    for tab in tabs:
        tab.cookies = tabs[0].cookies
    assert len(set(at_once(*(lambda tab=tab: begin(tab) for tab in tabs)))) == 1
    assert [model.objects.count() for model in (Day, Attempt, Match)] == [1, 1, 1]


def test_players_who_finish_at_once_are_all_counted(transactional_db):
    codes = [begin(PlayerClient()) for _ in range(4)]
    at_once(*(lambda code=code: end(code, (40, 30)) for code in codes))
    assert get_distribution(TODAY).counts == {10: 4}


def test_the_server_works_the_result_out_from_the_moves(ana):
    code = begin(ana, margin=40, scores="40-0")
    mine, theirs = advance(code).snapshot.state.scores
    attempt = Attempt.objects.get()
    assert (attempt.scores, attempt.margin) == ((mine, theirs), mine - theirs)
    assert sum(swing for row in attempt.grid for swing in row.swings) == mine - theirs
    assert {len(row.swings) for row in attempt.grid[:-1]} == {4}
    assert f'href="/t/{code}/daily/"' in ana.page(code)


def test_practice_waits_for_the_counted_attempt(ana):
    code = begin(ana, practice=1)
    assert begin(ana, practice=1) == code
    assert Attempt.objects.get().counted
    assert not KINDS[table(code).kind].assists


@pytest.mark.parametrize("assist", ["hint", "tracker"])
def test_the_counted_attempt_refuses_assists(ana, assist):
    code = begin(ana)
    assert f"/{assist}/" not in ana.page(code)
    assert ana.post(f"/t/{code}/{assist}/").status_code == 403
    assert not table(code).assisted


def test_practice_has_the_same_cards_and_hints_and_does_not_count(ana):
    counted = score(ana, -10)
    assert begin(ana) == counted
    practice = begin(ana, practice=1)
    assert begin(ana, practice=1) == practice != counted
    assert table(practice).fingerprint == table(counted).fingerprint
    assert KINDS[table(practice).kind].assists

    end(practice, (40, 0))
    assert rows(ana.read("/daily/"), "world") == ["1 You −10"]
    assert "which does not count: won by 40" in ana.read("/daily/")
    assert get_distribution(TODAY).counts == {-10: 1}


def test_a_past_day_is_playable_but_unranked(ana, travel):
    crowd(20, 4)
    travel("2026-12-18T12:00-05:00")
    score(ana, 10, TODAY)
    page = ana.read(f"/daily/{TODAY}/")
    assert "your rank would have been 2" in page
    assert "Cuarenta #16 (practice)" in page
    assert rows(page, "world") == ["1 No name +20", "2 No name +4"]
    assert "Start a streak today" in page


def test_resigning_ranks_under_the_worst_loss_even_when_ahead(ana, luis):
    end(begin(luis), (0, 64))
    code = begin(ana)
    while (scores := advance(code, 1).snapshot.state.scores)[0] <= scores[1]:
        assert table(code).turn is not None
    ana.act(code, "resign")
    page = ana.read("/daily/")
    assert rows(page, "world") == ["1 No name −64", "2 You resigned"]
    assert f"I resigned at {scores[0]}–{scores[1]}" in page
    assert "99" not in words(page)
    assert begin(ana) == code


@pytest.mark.parametrize(("winner", "margin"), [(0, 10), (1, -36)])
def test_a_win_by_four_of_a_kind_counts_as_forty(ana, winner, margin):
    end(begin(ana), (4, 30), winner, Ending.FOUR_OF_A_KIND)
    assert Attempt.objects.get().margin == margin


def test_joining_two_devices_leaves_one_counted_attempt(ana, luis):
    score(ana, -10)
    second = begin(luis)
    luis.post(link_of(ana))
    end(second, (40, 0))
    assert list(MarginCount.objects.values_list("margin", "players")) == [(-10, 1)]
    assert rows(ana.read("/daily/"), "world") == ["1 You −10"]
