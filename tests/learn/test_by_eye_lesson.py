"""The lesson on playing by eye takes picks, as the table does."""

import re

import pytest

from game.learn.course import ALL_LESSONS
from game.learn.steps import LEARNER
from game.rules import DECK, seat_view
from game.tables.scenes.mesa_layout import lay_out_mesa
from tests.harness.factories import code_in, table


def picks(view):
    """Every legal move, and the form that means it."""
    for play in view.legal_plays():
        yield str(play.move), {"card": play.move.card, "take": play.takes}
    for claim in view.claims:
        yield str(claim), {"take": claim.cards}


@pytest.mark.parametrize(("number", "step"), list(enumerate(ALL_LESSONS["eye"].steps, 1)))
def test_every_pick_is_right_or_has_its_own_explanation(ana, number, step):
    state = step.opening().state
    places = (*state.hands, *state.piles, state.mesa, state.stock)
    assert sorted(card for place in places for card in place) == sorted(DECK)
    view = seat_view(state, LEARNER)
    forms = dict(picks(view))
    assert sorted(forms) == sorted([step.right, *step.wrong])
    for move, form in forms.items():
        page = ana.post(f"/learn/eye/{number}/", form, follow=True).text
        assert f'class="coach {"right" if move == step.right else "wrong"}"' in page
    left = lay_out_mesa(seat_view(step.solved(step.right).state, LEARNER))
    assert {spot for spot in left if spot.card} < set(lay_out_mesa(view))


def test_it_is_beside_the_course_and_leads_into_a_match_by_eye(ana):
    page = ana.post("/learn/eye/3/", {"take": ["6b", "2c", "4e"]}, follow=True).text
    assert 'name="by_eye" value="true"' in page
    assert table(code_in(ana.post("/play/", {"level": 1, "by_eye": "true"}).url)).rules.by_eye
    index = ana.read("/learn/")
    assert index.count(">done<") == 1
    assert 'huge" href="/learn/match/1/"' in index


def test_without_javascript_an_illegal_selection_is_explained_and_stays_selected(ana):
    response = ana.post("/learn/eye/1/", {"card": "7o", "take": ["2c", "3e"]})
    assert response.status_code == 400
    assert "add up to 5" in response.text
    assert sorted(re.findall(r'id="(?:take|play)-(..)"[^>]*checked', response.text)) == [
        "2c",
        "3e",
        "7o",
    ]
