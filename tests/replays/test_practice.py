"""Practising a match's mistakes, with real reviews."""

from dataclasses import replace
from functools import cache
from unittest.mock import patch

import pytest

from game.bots.review import Decision, Grade, review_decision
from game.replays.models import Review
from game.rules import PRESETS, Record, seat_view
from game.tables.jobs import pools
from game.tables.models import Match
from tests.harness.factories import deal, find_moment, offered_moves, shown_cards
from tests.replays.matches import (
    STEP,
    in_this_process,
    resigned,
    reviewed,
    states_of,
    whole_record,
    work,
)


@pytest.fixture(autouse=True)
def no_pool():
    with patch.object(pools.BACKGROUND, "run", in_this_process):
        yield


def graded(state):
    view = seat_view(state, state.turn)
    return sorted((review_decision(view, p.move) for p in view.legal_plays()), key=lambda d: d.cost)


@cache
def position_with_two_faults():
    positions = ((state, graded(state)) for state in states_of(whole_record())[:20:2])
    return next((state, each) for state, each in positions if len(each) > 2 and each[-2].is_fault)


@pytest.fixture
def blunder(ana):
    """Ana's last move was her worst. Returns the practice URL, the state and its graded moves."""
    state, decisions = position_with_two_faults()
    worst = decisions[-1]
    code = deal(ana, 1, moves=[*whole_record().moves[: state.ply], str(worst.move)])
    ana.act(code, "resign")
    review = reviewed(code)
    review.decisions[-1] = worst.to_json()
    review.save()
    return f"/t/{code}/replay/practice/", state, decisions


def test_one_button_asks_for_the_review_waits_and_opens_the_first_mistake(ana):
    code = resigned(ana, ana, 3)
    path = f"/t/{code}/replay/practice/"
    assert f'action="{path}"' in ana.read(f"/t/{code}/")
    assert "Review the match" in ana.get(path + "1/", follow=True).text
    assert not Review.objects.exists()
    assert "0 of 8" in ana.post(path, follow=True).text
    work()
    assert ana.get(path, headers=STEP)["HX-Redirect"] == path + "1/"
    assert "No mistakes to practise" in ana.read(path + "1/")


def test_it_goes_through_only_the_seats_own_mistakes_in_order(ana, luis):
    code = resigned(ana, ana, luis)
    reviewed(code, {2: 0.3, 3: 0.3, 4: 0.02, 6: 0.4})
    path = f"/t/{code}/replay/practice/"
    assert f'href="{path}1/"' in ana.read(f"/t/{code}/replay/")
    for number, ply in ((1, 2), (2, 6)):
        page = ana.read(f"{path}{number}/")
        assert f"Mistake {number} of 2" in page and f'data-ply="{ply}"' in page
    assert "That was the last mistake" in ana.read(path + "3/")
    for page in (luis.read(path + "1/"), ana.read(path + "1/?seat=1")):
        assert "Mistake 1 of 1" in page and 'data-ply="3"' in page
    assert f'action="{path}1/?seat=1"' in page


def test_the_position_shows_only_what_the_seat_saw_and_not_the_answer(ana, blunder):
    path, state, decisions = blunder
    page = ana.read(path + "1/?open=1")
    assert shown_cards(page) == {*state.hands[0], *state.mesa}
    assert sorted(offered_moves(page)) == sorted(str(each.move) for each in decisions)
    assert "Better:" not in page and 'class="tracker"' in page


def test_a_bad_move_is_tried_again_and_the_best_is_played_with_its_reason(ana, blunder):
    path, state, decisions = blunder
    for decision in decisions[-2:]:
        answer = ana.post(path + "1/", {"move": decision.move}, headers=STEP)
        assert "Try again." in answer.text and 'id="table"' not in answer.text
        assert "lesson:wrong" in answer["HX-Trigger"]
    answer = ana.post(path + "1/", {"move": decisions[-1].best}, headers=STEP).text
    assert "Well done." in answer and f'data-ply="{state.ply + 1}"' in answer
    why = answer.partition("Well done.</b>")[2].split("</p>")[0]
    assert why.strip() in ana.read(path.replace("practice/", f"?move={state.ply + 1}"))
    assert Match.objects.count() == 1


def test_another_move_that_gives_little_away_is_accepted(ana, blunder):
    path, _, decisions = blunder
    other = replace(decisions[-2], chance=decisions[-2].best_chance - 0.001, grade=Grade.GOOD)
    with patch.object(pools.BACKGROUND, "run", return_value=other):
        assert "good too" in ana.post(path + "1/", {"move": other.move}).text


def test_the_answer_is_shown_on_request_and_is_not_praised(ana, blunder):
    page = ana.post(blunder[0] + "1/", {"answer": 1}).text
    assert "Better:" in page and "Well done" not in page and offered_moves(page) == []


def test_an_illegal_move_and_a_busy_pool_get_a_message(ana, blunder):
    path, state, decisions = blunder
    refused = ana.post(path + "1/", {"move": state.stock[0]}, headers=STEP)
    assert (refused.status_code, "not in your hand" in refused.text) == (400, True)
    assert ana.post(path + "1/", {"move": "<b>"}).status_code == 400
    with patch.object(pools.BACKGROUND, "run", side_effect=TimeoutError):
        assert ana.post(path + "1/", {"move": decisions[-2].move}, headers=STEP).status_code == 503


def test_a_match_in_play_cannot_be_practised(ana):
    code = deal(ana, 1)
    assert ana.get(f"/t/{code}/replay/practice/1/").status_code == 403


def test_by_eye_an_overlooked_claim_is_not_given_away_and_can_be_made(ana):
    rules = replace(PRESETS["clasico"], by_eye=True)

    def misses(state):
        return [p.move for p in seat_view(state, state.turn).legal_plays() if p.missed]

    moment = find_moment(lambda s, _: s.turn == 1 and misses(s), rules=rules, within=4)
    moves = [*moment["moves"]]
    for choose in (misses, lambda state: [p.move for p in seat_view(state, 0).legal_plays()]):
        state = states_of(Record(rules, 2, 1, moment["seed"], tuple(moves)))[-1]
        moves.append(str(move := choose(state)[0]))
    code = deal(ana, 1, rules=rules, seed=moment["seed"], moves=moves)
    ana.act(code, "resign")
    review, claim = reviewed(code), state.claims[0]
    review.decisions[-1] = Decision(0, move, 0.4, claim, 0.6, 0.01, Grade.BLUNDER).to_json()
    review.save()
    path = f"/t/{code}/replay/practice/1/"
    assert "claiming" not in ana.read(path)
    assert "free to claim" in ana.post(path, {"take": claim.cards}, headers=STEP).text
