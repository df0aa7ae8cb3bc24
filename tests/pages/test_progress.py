"""The progress page: its charts, the commonest mistake, and what it says to practise."""

import re
from datetime import timedelta
from itertools import permutations

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.bots.mistakes import MistakeKind, explain_mistake
from game.bots.review import Decision, Grade
from game.learn.course import ALL_LESSONS
from game.learn.progress import LessonProgress
from game.pages import progress_report, recommendations
from game.pages.progress_report import Chart, ChartPoint
from game.puzzles.models import PuzzleAttempt
from game.rules import seat_view
from game.tables.models import LoggedMove
from tests.players.helpers import finish_lesson
from tests.replays.matches import resigned, reviewed, states_of, whole_record

PATH = "/me/progress/"


def section(page, name):
    return page.partition(f'<section id="{name}"')[2].partition("</section>")[0]


def figures(page, name):
    return [int(value) for value in re.findall(r"<td>(\d+)</td>", section(page, name))]


def with_a_risked_caida(player):
    """A reviewed match in which one of the player's real moves has that reason. Returns its ply."""
    review = reviewed(resigned(player, player, 3, plies=20))
    for state in states_of(whole_record())[:20:2]:
        view = seat_view(state, 0)
        for move, best in permutations([play.move for play in view.legal_plays()], 2):
            is_real = str(move) == whole_record().moves[state.ply]
            if is_real and explain_mistake(view, move, best).kind == MistakeKind.RISKED_CAIDA:
                mistake = Decision(0, move, 0.4, best, 0.6, 0.01, Grade.BLUNDER)
                review.decisions[state.ply] = mistake.to_json()
                review.save()
                return state.ply
    raise AssertionError("The record has no such move.")


def try_puzzles(player, ratings, first=0):
    for number, rating in enumerate(ratings, first):
        when = timezone.now() + timedelta(minutes=number)
        PuzzleAttempt.objects.create(
            player_id=player.id,
            puzzle_id=number,
            played_at=when,
            finished_at=when if rating else None,
            rating_after=rating,
        )


def test_a_visitor_gets_no_empty_chart_and_one_thing_to_do(db, client):
    page = client.get(PATH).text
    assert 'class="chart' not in page and page.count("button primary") == 1
    assert 'href="/learn/match/1/"' in section(page, "next")
    assert all(f'href="{PATH}"' in client.get(path).text for path in ("/learn/", "/me/"))


def test_an_unreviewed_match_is_offered_for_practice(ana):
    code = resigned(ana, ana, 3)
    assert f'action="/t/{code}/replay/practice/"' in section(ana.read(PATH), "next")


def test_the_charts_hold_the_players_own_figures_newest_first(ana, luis):
    first = reviewed(resigned(ana, ana, luis), {0: 0.3}).accuracies[0]
    second = reviewed(resigned(ana, luis, ana), {1: 0.3, 3: 0.3}).accuracies[1]
    try_puzzles(ana, [1210.4, 1180, 0])
    try_puzzles(luis, [900])
    page = ana.read(PATH)
    assert figures(page, "accuracy") == [round(second), round(first)] == [50, 75]
    assert figures(page, "puzzle-rating") == [1180, 1210]
    assert re.findall(r'<circle [^>]*cy="([\d.]+)%"', section(page, "accuracy")) == ["12.5", "75.0"]


@pytest.mark.parametrize("values", [[0], [100], [40, 40], [1, 99]])
def test_a_charts_axis_holds_every_point(values):
    chart = Chart([ChartPoint(timezone.localdate(), value) for value in values], step=20)
    assert 0 <= chart.low <= min(values) <= max(values) <= chart.high <= 100
    assert chart.low < chart.high


def test_the_commonest_mistake_leads_to_its_lesson_and_then_to_its_puzzles(ana):
    with_a_risked_caida(ana)
    page = ana.read(PATH)
    assert "<span>Risking a caída</span> <b>1</b>" in section(page, "mistakes")
    assert 'href="/learn/counting/1/"' in section(page, "next")
    finish_lesson(ana, "counting")
    assert 'href="/puzzles/?theme=avoid_caida"' in section(ana.read(PATH), "next")


def test_a_stand_ins_mistake_is_not_the_players(ana):
    LoggedMove.objects.filter(ply=with_a_risked_caida(ana)).update(by_bot=True)
    assert "Risking a caída" not in ana.read(PATH)


@pytest.mark.parametrize("done", [(), ALL_LESSONS])
def test_every_kind_of_mistake_has_something_to_practise(db, client, done):
    lessons = LessonProgress(frozenset(done), False)
    kinds = set(MistakeKind) - {MistakeKind.NO_SIMPLE_REASON}
    for url in {recommendations._remedy(kind, "Name", lessons).url for kind in kinds}:
        assert client.get(url).status_code in (200, 302), url


def test_a_long_history_needs_no_more_queries_and_shows_only_the_latest(ana, monkeypatch):
    for limit in ("MATCHES_CHARTED", "MATCHES_EXPLAINED", "PUZZLES_CHARTED"):
        monkeypatch.setattr(progress_report, limit, 2)
    counts = []
    for first in (0, 2, 4):
        reviewed(resigned(ana, ana, 3))
        try_puzzles(ana, [1000 + first, 1001 + first], first)
        with CaptureQueriesContext(connection) as queries:
            page = ana.read(PATH)
        counts.append(len(queries))
    assert len(set(counts)) == 1
    assert (figures(page, "accuracy"), figures(page, "puzzle-rating")) == ([100, 100], [1005, 1004])
