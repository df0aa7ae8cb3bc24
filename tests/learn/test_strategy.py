"""The strategy course is true to the engine, and teaches the advice that was measured."""

import pytest

from game.bots.deductions import count_unseen
from game.bots.review import review_decision
from game.learn.course import LESSONS
from game.learn.steps import LEARNER, ScriptedSetup
from game.learn.strategy import STRATEGY_LESSONS
from game.rules import DECK, parse_move, play, rank_of, seat_view
from tests.benchmarks.strategy_advice import FINISHES, follow
from tests.harness.factories import offered_moves
from tests.players.helpers import finish_lesson

pytestmark = pytest.mark.django_db

STEPS = {
    f"{slug}/{number}": step
    for slug, lesson in STRATEGY_LESSONS.items()
    for number, step in enumerate(lesson.steps, 1)
}


def view_of(name):
    return seat_view(STEPS[name].opening().state, LEARNER)


@pytest.mark.parametrize(("name", "step"), STEPS.items(), ids=list(STEPS))
def test_the_right_move_is_the_measured_players_and_every_other_is_explained(client, name, step):
    state, view = step.opening().state, view_of(name)
    places = (*state.hands, *state.piles, state.mesa, state.stock)
    assert sorted(card for place in places for card in place) == sorted(DECK)
    assert state.turn == LEARNER
    assert [view.cards_held(seat) for seat in range(state.seats)] == list(map(len, state.hands))
    assert step.is_right(follow(FINISHES, view))
    page = client.get(f"/learn/{name}/").text
    assert sorted(offered_moves(page)) == sorted([*step.right.split(), *step.wrong])
    assert ('class="tracker"' in page) == isinstance(step.setup, ScriptedSetup)
    if isinstance(step.setup, ScriptedSetup):
        assert review_decision(view, parse_move(step.right.split()[0])).cost < 0.005


@pytest.mark.parametrize(
    ("name", "unseen"),
    [
        ("counting/1", [3, 0]),
        ("counting/2", [2, 3, 1]),
        ("discards/1", [3, 3, 3]),
        ("discards/2", [1, 3, 3]),
        ("pairs/1", [2, 2, 2]),
        ("at-38/1", [1, 3, 3]),
        ("at-38/2", [1, 3, 2]),
        ("teamwork/2", [3, 2, 2, 0]),
    ],
)
def test_the_counts_that_the_texts_give_are_right(name, unseen):
    view = view_of(name)
    assert [count_unseen(view)[rank_of(card)] for card in view.hand] == unseen


def test_the_scores_and_piles_that_the_texts_give_are_right():
    assert view_of("at-38/1").scores[1] == view_of("at-38/2").scores[1] == 38
    last_deal = STEPS["race/2"].opening().state
    assert [len(play(last_deal, m)[0].piles[0]) for m in ("4o:Ac+3e", "Jo:Jc")] == [20, 19]


def test_it_follows_the_rules_course_and_leads_to_practice(ana):
    for slug in LESSONS:
        finish_lesson(ana, slug)
    for slug in STRATEGY_LESSONS:
        assert f'huge" href="/learn/{slug}/1/"' in ana.read("/learn/")
        finish_lesson(ana, slug)
    assert 'huge" href="/puzzles/"' in ana.read("/learn/")


def test_someone_who_has_done_no_lesson_is_offered_a_puzzle_above_the_courses(client):
    assert 'href="/puzzles/"' in client.get("/learn/").text.partition('id="rules-course"')[0]
