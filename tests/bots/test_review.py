import json
import pickle

import pytest

from game.bots.choose import choose_move
from game.bots.review import (
    THRESHOLDS,
    Decision,
    Grade,
    accuracy,
    get_grade,
    key_moments,
    luck_and_play,
    review_decision,
)
from game.rules import IllegalMove, Move, parse_move

from .games import chica, mover_view, view_after


def decision(seat, cost, grade=Grade.GOOD, noise=0.005):
    return Decision(seat, Move("Ao"), 0.6 - cost, Move("2o"), 0.6, noise, grade)


def test_passing_up_the_winning_caida_is_a_blunder():
    view = view_after("3e 4b", "4o Jc 2e Kb", scores=(38, 38))
    judged = review_decision(view, Move("Jc"))
    assert (str(judged.best), judged.grade) == ("4o:4b", Grade.BLUNDER)
    assert judged.best_chance == 1
    assert judged.cost > 0.3


def test_the_same_rank_in_another_suit_is_the_same_decision():
    view = view_after("Qo Ko Kc:Ko 2o", "Ke Kb 5e", scores=(30, 38))
    for card in ("Ke", "Kb"):
        judged = review_decision(view, Move(card))
        assert (judged.grade, judged.cost, judged.best) == (Grade.BEST, 0, Move(card))


@pytest.mark.parametrize("seats", [2, 4])
def test_decisions_are_repeatable_storable_and_judged_against_the_top_level(seats):
    grades = set()
    for state, move in chica(2, seats)[3:40:5]:
        view = mover_view(state)
        judged = review_decision(view, move)
        assert judged == review_decision(view, move) == pickle.loads(pickle.dumps(judged))
        assert judged == Decision.from_json(json.loads(json.dumps(judged.to_json())))
        assert judged.best.card[0] == choose_move(view, 7).card[0]
        assert 0 <= judged.chance <= 1
        grades.add(judged.grade)
    assert len(grades) > 1


def test_a_lone_card_is_forced():
    state, move = next(t for t in chica(0, 2) if len(mover_view(t[0]).legal_plays()) == 1)
    assert review_decision(mover_view(state), move).grade == Grade.FORCED


def test_an_illegal_move_is_refused():
    with pytest.raises(IllegalMove):
        review_decision(view_after("3e 4b", "7o Jc 2e 2b"), parse_move("7o"))


@pytest.mark.parametrize(("grade", "least"), THRESHOLDS.items())
def test_a_fault_must_reach_its_threshold_and_exceed_the_noise(grade, least):
    assert get_grade(least, noise=0.001) == grade
    assert get_grade(least - 0.001, noise=0.001) != grade
    assert get_grade(least, noise=least) == Grade.GOOD


def test_accuracy_counts_only_the_seats_real_choices():
    others = [decision(0, 0, Grade.FORCED), decision(1, 0.3)]
    assert accuracy(others, 0) is None
    assert accuracy([*others, decision(0, 0)], 0) == 100
    assert accuracy([*others, decision(0, 0), decision(0, 0.5)], 0) == pytest.approx(50, abs=0.1)
    assert accuracy([decision(0, 0.01)], 0) > accuracy([decision(0, 0.02)], 0)


def test_a_loss_after_better_play_is_put_down_to_luck():
    decisions = [decision(0, 0.05), decision(1, 0.2), decision(2, 0.05), decision(3, -0.1)]
    ours, theirs = luck_and_play(decisions, 0, 0, 1), luck_and_play(decisions, 1, 1, 0)
    assert (ours.luck, ours.play) == pytest.approx((-0.6, 0.1))
    assert (theirs.luck, theirs.play) == pytest.approx((0.6, -0.1))


def test_key_moments_are_the_seats_costliest_beyond_the_noise():
    costs = [0.02, 0.2, 0, 0.06, 0.03]
    decisions = [*(decision(0, c) for c in costs), decision(1, 0.4), decision(0, 0.1, noise=0.2)]
    assert key_moments(decisions, 0) == [1, 3, 4]
    assert key_moments(decisions, 1) == [5]
