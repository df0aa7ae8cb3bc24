"""The lessons are true to the engine, explain every wrong move, and remember what is done."""

from html import unescape

import pytest

from game.learn.course import LESSONS
from game.learn.steps import LEARNER
from game.rules import DECK, Ending, Played, Withheld, parse_move, play, seat_view
from game.tables.models import Match
from tests.harness.factories import offered_moves, shown_cards

pytestmark = pytest.mark.django_db

HTMX = {"HX-Request": "true"}
STEPS = {
    f"{slug}/{number}": step
    for slug, lesson in LESSONS.items()
    for number, step in enumerate(lesson.steps, 1)
}
every_step = pytest.mark.parametrize(("name", "step"), STEPS.items(), ids=list(STEPS))


def outcome(name, move=None):
    """The state after a move, by default the right one, and what the engine made of the move."""
    step = STEPS[name]
    state, events = play(step.opening().state, move or step.right.split()[0])
    assert isinstance(events[0], Played)
    return state, events[0].play


def finish(client, slug):
    number = len(LESSONS[slug].steps)
    move = STEPS[f"{slug}/{number}"].right.split()[0]
    return client.post(f"/learn/{slug}/{number}/", {"move": move}, headers=HTMX)


@every_step
def test_a_step_holds_the_forty_cards_and_it_is_the_learners_turn(name, step):
    state = step.opening().state
    places = (*state.hands, *state.piles, state.mesa, state.stock)
    assert sorted(card for place in places for card in place) == sorted(DECK)
    assert state.turn == LEARNER
    view = seat_view(state, LEARNER)
    assert [view.cards_held(seat) for seat in range(state.seats)] == list(map(len, state.hands))


@every_step
def test_every_offered_move_is_right_or_has_its_own_explanation(client, name, step):
    offered = offered_moves(client.get(f"/learn/{name}/").text)
    assert sorted(offered) == sorted([*step.right.split(), *step.wrong])
    assert len(set(step.wrong.values())) == len(step.wrong) > 0
    for move in offered:
        answer = client.post(f"/learn/{name}/", {"move": move}, headers=HTMX).text
        assert ("Try again." in answer) == (move in step.wrong)
        assert ('id="table"' in answer) == (move not in step.wrong)
        assert offered_moves(answer) == []
        assert "%(" not in answer


def test_what_the_lessons_say_of_captures_is_so():
    assert outcome("match/2")[1].takes == ()
    assert outcome("addition/1")[1].is_addition
    assert outcome("run/1")[1].run == ("Je", "Qb", "Kc")
    assert (len(outcome("run/2")[1].takes), outcome("run/2")[1].gap) == (3, "Q")
    assert outcome("run/2", "3o:3c")[1].gap == "5"


def test_what_the_lessons_say_of_points_is_so():
    assert outcome("caida/1")[1].points == outcome("caida/2")[1].points == 2
    assert outcome("caida/2", "6c:2e+4b")[1].withheld == (Withheld.ADDITION_IS_NO_CAIDA,)
    assert (outcome("limpia/1")[1].limpia, outcome("limpia/1")[1].points) == (True, 2)
    assert STEPS["ronda/1"].opening().state.scores == (4, 0)
    assert outcome("count/1")[0].scores == (12 + 8, 14)
    assert outcome("count/1", "5o:5b")[0].scores == (12 + 6, 14)
    assert STEPS["partner/1"].solved(parse_move("6o:6b")).state.scores == (10 + 4, 12)


@pytest.mark.parametrize("name", ["finish/1", "finish/2"])
def test_the_last_points_come_from_a_caida_and_not_from_a_limpia(name):
    assert outcome(name)[0].chicas[0].ending == Ending.CAIDA
    state, made = outcome(name, *STEPS[name].wrong)
    assert (made.limpia, state.scores[0], state.winner) == (True, 38, None)


def test_figures_are_named_as_in_the_visitors_deck(client):
    client.cookies["prefs"] = "deck:french"
    assert "so the jack adds nothing up" in client.get("/learn/addition/1/Jc/").text


def test_without_javascript_a_wrong_move_is_explained_and_the_cards_stay(client):
    before = client.get("/learn/caida/2/").text
    page = client.post("/learn/caida/2/", {"move": "6C:4b + 2e"}, follow=True).text
    assert "an addition is not a caída" in page
    assert (shown_cards(page), offered_moves(page)) == (shown_cards(before), offered_moves(before))


def test_without_javascript_the_count_is_shown_until_it_is_dismissed(client):
    response = client.post("/learn/count/1/", {"move": "5o:2c+3e"}, follow=True)
    assert "21 cards: 6 + 1 = 7, rounded up to 8." in response.text
    dismissed = client.get(response.redirect_chain[-1][0], {"seen": 40}).text
    assert "<dialog" not in dismissed
    assert "Next lesson" in dismissed


@pytest.mark.parametrize(
    ("move", "reason"),
    [("4o", "Your 4 can capture"), ("Ko", "not in your hand"), ("<b>", "'<b>' is not a card")],
)
def test_an_illegal_move_gets_the_engines_reason(client, move, reason):
    refused = client.post("/learn/match/1/", {"move": move}, headers=HTMX)
    assert refused.status_code == 400
    assert reason in refused.text
    assert reason in unescape(client.post("/learn/match/1/", {"move": move}, follow=True).text)


@pytest.mark.parametrize("path", ["poker/", "match/0/", "match/3/"])
def test_a_lesson_that_does_not_exist_is_not_found(client, path):
    assert client.get(f"/learn/{path}").status_code == 404


def test_a_guests_progress_is_kept(client):
    client.post("/learn/match/1/", {"move": "4o:4c"})
    client.post("/learn/match/2/", {"move": "3o:3e"})
    assert ">done<" not in client.get("/learn/").text
    finish(client, "match")
    page = client.get("/learn/").text
    assert page.count(">done<") == 1
    assert 'huge" href="/learn/addition/1/"' in page


def test_the_last_lesson_leads_into_a_match_at_level_1(ana):
    answer = finish(ana, list(LESSONS)[-1]).text
    assert 'action="/play/"' in answer
    assert 'name="level" value="1"' in answer
    assert not Match.objects.exists()


def test_the_offer_goes_when_every_lesson_is_done(ana):
    for slug in LESSONS:
        assert f'href="/learn/{slug}/1/"' in ana.read("/")
        finish(ana, slug)
    assert 'class="offer"' not in ana.read("/")


def test_declining_the_offer_keeps_the_progress(ana):
    finish(ana, "run")
    assert 'class="offer"' not in ana.post("/learn/decline/", follow=True).text
    assert ana.read("/learn/").count(">done<") == 1
