from functools import cache

import numpy as np
import pytest

from game.bots.beliefs import sample_games
from game.bots.deductions import complete_plays
from game.bots.playouts import Turn, estimate
from game.bots.vectorized.batch import Batch
from game.bots.vectorized.network import load_network
from game.bots.vectorized.situation import Situation, option_column
from game.rules import RANKS, Counted, play

from .games import mover_view, states, view_after


def imagined(view):
    return sample_games(Situation(view), load_network(view.seats), 400, np.random.default_rng(0))


def chance_of_holding(worlds, position, rank):
    return worlds.weights @ (worlds.batch.hands[position, RANKS.index(rank)] > 0)


def test_imagined_hands_have_the_right_sizes_and_only_unplayed_cards():
    for state in states(2)[::9]:
        batch = imagined(mover_view(state)).batch
        assert (batch.hands.sum(axis=0) <= batch.unplayed).all()
        for seat, hand in enumerate(state.hands):
            assert (batch.hands[(seat - state.dealer - 1) % state.seats].sum(0) == len(hand)).all()


def test_a_declined_caida_makes_that_rank_unlikely_but_not_impossible():
    worlds = imagined(view_after("Ko 2o", "3e 5e 6e 7e"))
    assert 0 < chance_of_holding(worlds, 1, "K") < chance_of_holding(worlds, 1, "J") / 4


@pytest.mark.parametrize("announced", [True, False])
def test_a_ronda_is_imagined_exactly_when_it_was_announced(announced):
    view = view_after("", "Ao 3e 5e 6e 7e", scores=(0, 4), rondas=[1] * announced)
    worlds = imagined(view)
    has_ronda = worlds.batch.hands[1].max(axis=0) >= 3
    assert worlds.weights @ has_ronda == pytest.approx(int(announced), abs=1e-4)


def test_from_30_a_ronda_may_be_silent():
    worlds = imagined(view_after("", "Ao 3e 5e 6e 7e", scores=(0, 30)))
    assert 0.01 < worlds.weights @ (worlds.batch.hands[1].max(axis=0) >= 3) < 0.1


@cache
def leader_chance(rules, scores):
    batch = Batch.fresh(2, option_column(rules))
    batch.scores[:, 0] = scores
    return float(load_network(2).win_chance(batch)[0])


def minimax(state, move, side):
    """Plain search on the real rules, to the count."""
    after, events = play(state, move)
    for event in events:
        if isinstance(event, Counted) and max(event.scores) < 40:
            leader = state.dealer
            chance = leader_chance(state.rules, (event.scores[leader], event.scores[1 - leader]))
            return chance if side == leader else 1 - chance
    if after.winner is not None:
        return float(after.winner == side)
    values = [minimax(after, option.move, side) for option in complete_plays(mover_view(after))]
    return max(values) if after.turn == side else min(values)


def test_the_last_deal_of_two_seats_is_solved_exactly():
    endings = [state for state in states(6, seats=[2]) if len(state.plays) in (34, 35)]
    assert len(endings) > 10
    for state in endings:
        view = mover_view(state)
        moves = [option.move for option in complete_plays(view)]
        solved = estimate(Situation(view), list(map(Turn, moves)), 1, "test", wary=True)
        expected = [minimax(state, move, view.side) for move in moves]
        assert list(solved.chances) == pytest.approx(expected, abs=1e-5)
