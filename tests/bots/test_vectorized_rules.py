from dataclasses import replace

import numpy as np
import pytest

from game.bots.deductions import after_claim, complete_plays
from game.bots.vectorized import actions, features
from game.bots.vectorized.batch import Batch, draw_hands
from game.bots.vectorized.encoding import encode_move, encode_turn, take_steps
from game.bots.vectorized.situation import Situation, option_column
from game.rules import (
    PRESETS,
    RANKS,
    Claim,
    Counted,
    Dealt,
    RondaCaught,
    count_piles,
    play,
    rank_of,
)
from game.rules.scoring import legal_plays

from .games import chica, mover_view, some_rules, states


def mask(cards):
    return sum(1 << rank_of(card) for card in cards)


def by_position(state):
    counts = np.zeros((state.seats, 10, 1), np.int16)
    for seat, hand in enumerate(state.hands):
        for card in hand:
            counts[(seat - state.dealer - 1) % state.seats, rank_of(card)] += 1
    return counts


def leader_first(state, pair):
    return list(pair if state.dealer % 2 else pair[::-1])


@pytest.mark.parametrize("preset", ["clasico", "quito"])
def test_every_play_on_every_mesa_is_that_of_the_rules(preset):
    rules, hand = PRESETS[preset], [rank + "o" for rank in RANKS]
    for bits in range(actions.MESAS):
        mesa = [rank + "c" for place, rank in enumerate(RANKS) if bits >> place & 1]
        legal = np.flatnonzero(actions.LEGAL[bits + actions.MESAS * rules.two_card_additions])
        assert {a: (actions.AFTER[bits, a], actions.TAKEN[bits, a]) for a in legal} == {
            encode_move(p.move): (mask(p.mesa_after(mesa)), len(p.takes) + bool(p.takes))
            for p in legal_plays(hand, mesa, None, 0, rules)
        }


@pytest.mark.parametrize("seats", [2, 4])
def test_whole_chicas_go_as_in_the_rules(seats):
    bonuses = 0
    for number in [*range(12), 28, 42]:
        batch = Batch.fresh(seats, option_column(some_rules(number)))
        for state, move in chica(number, seats):
            if not batch.hands.any():
                batch.give(by_position(state))
            assert batch.winner[0] == -1
            assert list(batch.scores[:, 0]) == leader_first(state, state.scores)
            assert list(batch.piles[:, 0]) == leader_first(state, list(map(len, state.piles)))
            legal = {encode_move(option.move) for option in complete_plays(mover_view(state))}
            assert set(batch.legal()[1]) == legal

            after, events = play(state, move)
            if isinstance(move, Claim):
                assert after_claim(mover_view(state), move) == mover_view(after)
                batch.claim(np.array([mask(move.cards)], np.int16))
                continue
            take_steps(batch, [encode_turn(None, move, mask(state.mesa), state.rules)])
            bonuses += any(isinstance(event, RondaCaught) for event in events)
            exchanged = False
            if any(isinstance(event, Counted | Dealt) for event in events):
                exchanged = batch.close_deal()[0]
            if after.winner is not None:
                if any(isinstance(event, Dealt) for event in events):
                    batch.give(by_position(after))
                assert batch.winner[0] == (after.winner + state.dealer + 1 + exchanged) % 2
    assert bonuses


def test_every_count_is_that_of_the_rules():
    piles = [(a, b) for a in range(41) for b in range(41 - a) if a in (0, b) or a + b > 35]
    for number in range(12):
        rules = some_rules(number)
        for scores in [(0, 28), (30, 38), (38, 36)]:
            batch = Batch.fresh(2, np.repeat(option_column(rules), len(piles), axis=1))
            batch.piles[:], batch.scores[:] = np.array(piles).T, np.array(scores)[:, None]
            batch.deal[:] = 3
            batch.close_deal()
            counts = [count_piles(pair, scores, 1, rules) for pair in piles]
            expected = [[scores[side] + count.points(side) for count in counts] for side in (1, 0)]
            assert batch.scores.tolist() == expected


def test_four_caidas_running_win_only_under_that_option():
    for wins in (False, True):
        batch = Batch.fresh(2, option_column(replace(PRESETS["quito"], four_caidas_win=wins)))
        for rank in (9, 9, 8, 8, 7, 7, 6, 6):
            assert batch.winner[0] == -1
            batch.play(np.array([rank]))
        assert batch.winner[0] == (1 if wins else -1)


def test_a_view_is_rebuilt_as_the_game_stands():
    for state in states(6)[::2]:
        now = Situation(mover_view(state)).now
        unplayed = [*state.stock, *(card for hand in state.hands for card in hand)]
        assert list(now.unplayed[:, 0]) == [sum(c[0] == r for c in unplayed) for r in RANKS]
        assert list(now.streaks[:, 0]) == leader_first(state, state.streaks)
        assert (now.hands[now.mover] == by_position(state)[now.mover]).all()
        assert now.hands.sum() == len(state.hands[state.turn])


def test_the_policy_is_not_shown_the_other_hands():
    for state in [state for state in states(7) if state.rondas][::3]:
        blind = Situation(mover_view(state)).now
        dealt = blind.select(np.array([0]))
        dealt.hands[:] = by_position(state)
        for shown, expected in zip(
            features.build_choices(dealt), features.build_choices(blind), strict=True
        ):
            assert np.array_equal(shown, expected)


def test_hands_are_drawn_evenly_from_the_pool():
    pool = np.repeat(np.array([[4, 0, 1, 2, 3, 0, 4, 1, 1, 4]]).T, 4000, axis=1)
    hands = draw_hands(pool, [5, 0, 3], np.random.default_rng(0))
    assert (hands.sum(axis=1).T == [5, 0, 3]).all()
    assert (hands.sum(axis=0) <= pool).all()
    assert hands[0].mean(axis=1) == pytest.approx(pool[:, 0] / 4, abs=0.04)
