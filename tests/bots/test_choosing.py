import pickle
import random
import subprocess
import sys
from dataclasses import replace

import pytest
from django.utils import translation

from game.bots.choose import LEVEL_NUMBERS, choose_move
from game.bots.deductions import wins_chica
from game.bots.levels import LEVELS
from game.rules import ChicaWon, Dealt, parse_move, play, view_from_json, view_to_json

from .games import legal_moves, mover_view, states, view_after


def with_hidden_cards_shuffled(state, rng):
    others = [seat for seat in range(state.seats) if seat != state.turn]
    hidden = [*state.stock, *(card for seat in others for card in state.hands[seat])]
    rng.shuffle(hidden)
    hands = [
        tuple(hidden.pop() for _ in hand) if seat in others else hand
        for seat, hand in enumerate(state.hands)
    ]
    return replace(state, hands=tuple(hands), stock=tuple(hidden), seed="f" * 64)


def wins_at_once(state, move):
    for event in play(state, move)[1]:
        if isinstance(event, ChicaWon | Dealt):
            return isinstance(event, ChicaWon) and event.chica.winner == state.turn % 2
    return False


@pytest.mark.parametrize("level", LEVEL_NUMBERS)
def test_moves_are_legal_and_blind_to_hidden_cards_under_every_option(level):
    rng = random.Random(level)
    for state in rng.sample(states(12), 50):
        view = mover_view(state)
        move = choose_move(view, level)
        assert move in legal_moves(view)
        assert choose_move(mover_view(with_hidden_cards_shuffled(state, rng)), level) == move


@pytest.mark.parametrize("level", LEVEL_NUMBERS)
def test_the_order_of_a_hand_and_the_trip_through_json_change_nothing(level):
    for state in random.Random(level).sample(states(4), 15):
        view = mover_view(state)
        sent = view_from_json(view_to_json(view) | {"hand": list(reversed(view.hand))})
        assert choose_move(sent, level) == choose_move(view, level)


def test_from_level_3_a_win_on_the_spot_is_never_missed():
    chances = 0
    for state in states(40):
        # Under 30, the secret bonus for falling on a ronda could win unforeseen.
        if state.scores[state.turn % 2] < (30 if state.rules.caida_en_ronda else 26):
            continue
        view = mover_view(state)
        winning = [p.move for p in view.legal_plays() if wins_at_once(state, p.move)]
        assert winning == [p.move for p in view.legal_plays() if wins_chica(view, p)]
        if winning:
            chances += 1
            for level in range(3, 8):
                now, move = state, choose_move(view, level)
                if move in view.claims:
                    now, _ = play(state, move)
                    move = choose_move(mover_view(now), level)
                assert wins_at_once(now, move)
    assert chances > 40


@pytest.mark.parametrize("level", range(3, 8))
def test_a_fourth_caida_running_is_taken(level):
    plays = "Ko Kc:Ko Qo Qc:Qo Jo Jc:Jo 7o"
    view = view_after(plays, "7c 2e", rules="quito", scores=(0, 6))
    assert [wins_chica(view, option) for option in view.legal_plays()] == [True, False]
    assert str(choose_move(view, level)) == "7c:7o"


@pytest.mark.parametrize("level", range(4, 8))
def test_with_the_rival_on_38_the_careful_levels_lay_what_nobody_can_fall_on(level):
    view = view_after("Qo Ko Kc:Ko 2o", "Ke Kb 5e", scores=(30, 38))
    assert choose_move(view, level).card[0] == "K"


@pytest.mark.parametrize("level", LEVEL_NUMBERS)
@pytest.mark.parametrize("plays", ["", "Ko Qo", "7e:Ao+2o Kb", "3e 3c"])
def test_a_position_without_a_real_history_still_gets_a_legal_move(level, plays):
    view = view_after("3e 4b", "7o Jc 2e 2b")
    view = replace(view, plays=tuple(map(parse_move, plays.split())))
    assert choose_move(view, level) in [option.move for option in view.legal_plays()]


@pytest.mark.parametrize("level", [0, 8, "7"])
def test_an_unknown_level_is_refused(level):
    with pytest.raises(ValueError, match="from 1 to 7"):
        choose_move(view_after("", "Ao 2o 3o 4o 5o"), level)


def test_a_fresh_process_agrees_needs_no_django_and_loads_numpy_only_for_the_top_levels():
    view = view_after("3e 4b", "6o Jc 2e Kb")
    script = """
import pickle, sys
from game.bots import choose, hints, review
view = pickle.load(sys.stdin.buffer)
print(choose.choose_move(view, 4), "numpy" in sys.modules)
choose.warm_up()
print(choose.choose_move(view, 7), "django" in sys.modules)
"""
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, input=pickle.dumps(view), capture_output=True, check=True)
    expected = f"{choose_move(view, 4)} False {choose_move(view, 7)} False"
    assert done.stdout.decode().split() == expected.split()


def test_every_level_is_described_in_both_languages():
    assert list(LEVELS) == list(LEVEL_NUMBERS)
    lines = set()
    for language in ("en", "es"):
        with translation.override(language):
            lines |= {str(level.line) for level in LEVELS.values()}
    assert len(lines) == 14
