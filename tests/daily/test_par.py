from dataclasses import replace
from datetime import date, timedelta

import pytest
from django.utils import timezone

from game.bots.choose import choose_move
from game.daily import jobs, par
from game.daily.models import Attempt, Day
from game.rules import SeatView, replay
from game.tables.jobs import pools
from tests.daily.helpers import begin, score, words
from tests.daily.moments import TODAY


@pytest.fixture
def asked(monkeypatch):
    """The views and levels that bots were given. A quick level answers, in this process."""
    calls = []

    def choose(view, level):
        calls.append((view, level))
        return choose_move(view, 3)

    monkeypatch.setattr(par, "choose_move", choose)
    monkeypatch.setattr(pools.BACKGROUND, "run", lambda _, function, *args: function(*args))
    return calls


def work_until_idle():
    """Each step is by a new job, as after a restart."""
    while jobs.ParJob().step() == 0:
        pass


def test_par_is_the_top_level_in_the_players_seat_worked_out_once(ana, luis, asked):
    begin(ana)
    work_until_idle()
    begin(luis)
    work_until_idle()
    day = Day.objects.get()
    *_, (state, _events) = replay(replace(day.record(), moves=tuple(day.par_moves)))
    assert state.winner is not None
    assert (day.par, day.par_scores) == (state.scores[0] - state.scores[1], list(state.scores))
    assert len(asked) == len(day.par_moves)
    assert {(type(view), view.seat, level) for view, level in asked} == {
        (SeatView, 0, 7),
        (SeatView, 1, 4),
    }


def test_a_second_worker_leaves_a_claimed_day_alone(ana, asked, monkeypatch):
    begin(ana)
    pauses = []

    def run(_, function, *args):
        pauses.append(jobs.ParJob().step())
        return function(*args)

    monkeypatch.setattr(pools.BACKGROUND, "run", run)
    jobs.ParJob().step()
    assert pauses == [jobs.POLL_SECONDS]
    assert len(asked) == jobs.PLIES_A_STEP


def test_a_dead_workers_day_is_taken_up_when_its_lease_ends(ana, asked, monkeypatch):
    begin(ana)
    jobs.ParJob().step()
    with monkeypatch.context() as broken, pytest.raises(ZeroDivisionError):
        broken.setattr(par, "choose_move", lambda *_: 1 / 0)
        jobs.ParJob().step()
    work_until_idle()
    assert Day.objects.get().par is None

    later = timezone.now() + jobs.LEASE + timedelta(seconds=1)
    monkeypatch.setattr(timezone, "now", lambda: later)
    work_until_idle()
    assert Day.objects.get().par is not None
    assert len(asked) == len(Day.objects.get().par_moves)


def test_an_archive_day_gets_its_par_on_demand_but_after_today(ana, asked):
    past = date(2026, 12, 2)
    begin(ana, past)
    begin(ana)
    jobs.ParJob().step()
    assert [day.date for day in Day.objects.all() if day.par_moves] == [TODAY]
    work_until_idle()
    assert Day.objects.get(date=past).par is not None


@pytest.mark.parametrize(
    ("margin", "verdict"),
    [(16, "You beat par by 6!"), (10, "You matched par!"), (-2, "12 short of par.")],
)
def test_the_result_waits_for_par_and_then_compares(ana, margin, verdict):
    score(ana, margin)
    polling = {"HX-Request": "true"}
    assert "is playing your cards" in ana.read("/daily/")
    assert ana.get("/daily/", headers=polling).status_code == 204
    Day.objects.update(par=10, par_scores=[42, 32])
    page = ana.read("/daily/", headers=polling)
    assert verdict in page
    assert "won 42–32 with your cards" in words(page)
    assert "hx-trigger" not in page


def test_the_final_screen_gives_par_rank_and_streak_to_its_player_alone(ana, luis):
    score(ana, 16)
    path, htmx = f"/t/{Attempt.objects.get().match.code}/daily/", {"HX-Request": "true"}
    assert "hx-trigger" in ana.read(path, headers=htmx)
    assert ana.get(f"{path}?waiting", headers=htmx).status_code == 204
    Day.objects.update(par=10, par_scores=[42, 32])
    summary = ana.read(f"{path}?waiting", headers=htmx)
    assert "Margin +16 Par +10 Rank 1 of 1 Streak 1" in words(summary.replace("><", "> <"))
    assert "hx-trigger" not in summary and "data-share" in summary
    assert "+10" not in luis.get(path, headers=htmx).text
