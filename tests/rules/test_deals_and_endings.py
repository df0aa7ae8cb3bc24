from dataclasses import replace
from hashlib import sha256

import pytest

from game.rules import (
    DECK,
    PRESETS,
    Chica,
    Ending,
    FourOfAKind,
    IllegalMove,
    Move,
    RondaCalled,
    Ruleset,
    State,
    Withheld,
    play,
    seat_view,
    start,
    stock_of,
)
from tests.harness.factories import SEED

PLAIN = "Ao 2o 3o 4o 6o"


def before_a_deal(*hands, rules=PRESETS["clasico"], **fields):
    """The dealer is about to lay the 5 of bastos, and these hands come next, from seat 0."""
    seats = len(hands)
    return State(
        rules,
        seats,
        seats - 1,
        SEED,
        stock=tuple(" ".join(hands).split()),
        hands=(*[()] * (seats - 1), ("5b",)),
        plays=(Move("Kb"),) * (seats * 5 - 1),
        **fields,
    )


def test_the_stock_is_sorted_by_hash_and_dealt_from_after_the_dealer():
    stock = sorted(DECK, key=lambda card: sha256(f"{SEED}:1:{card}".encode()).hexdigest())
    state, _ = start(Ruleset(), 4, 1, SEED)
    assert list(stock_of(SEED, 1)) == stock
    assert [card for seat in (2, 3, 0, 1) for card in state.hands[seat]] == stock[:20]
    assert state.turn == 2


def test_there_is_no_caida_on_the_first_play_of_a_deal():
    state, _ = play(before_a_deal("5o Ac 2c 3c 4c", PLAIN, mesa=("Kb",)), "5b")
    _, (played,) = play(state, "5o:5b")
    assert (played.play.points, played.play.withheld) == (0, (Withheld.NO_CAIDA_ACROSS_DEALS,))


def test_rondas_score_seat_by_seat_until_the_side_has_30():
    hands = ("7o 7c 7e Ac 2c", PLAIN, "Jo Jc Je 3c 4c", "Qo Qc Qe 6c 6e")
    state, events = play(before_a_deal(*hands, scores=(28, 10)), "5b")
    assert [event.seat for event in events if isinstance(event, RondaCalled)] == [0, 3]
    assert (state.scores, state.rondas) == ((32, 14), (0, 3))
    assert [seat_view(state, seat).has_silent_ronda for seat in range(4)] == [0, 0, 1, 0]


def test_the_first_four_of_a_kind_wins_before_any_ronda():
    hands = ("7o 7c 7e Ac 2c", "Jo Jc Je Jb 3c", "Qo Qc Qe Qb 4c", PLAIN)
    state, events = play(before_a_deal(*hands, scores=(4, 20)), "5b")
    assert FourOfAKind(1, ("Jo", "Jc", "Je", "Jb")) in events
    assert state.chicas == (Chica((4, 20), 1, Ending.FOUR_OF_A_KIND),)
    assert not state.chicas[0].zapatero
    with pytest.raises(IllegalMove, match="already over"):
        play(state, "7o")


def test_four_of_a_kind_is_only_a_ronda_where_it_does_not_win():
    rules = Ruleset(four_of_a_kind_wins=False)
    state, _ = play(before_a_deal("Jo Jc Je Jb 3c", PLAIN, rules=rules), "5b")
    assert (state.winner, state.scores) == (None, (4, 0))


def test_a_fourth_caida_running_ends_the_chica_and_the_next_seat_deals():
    state = before_a_deal(PLAIN, PLAIN, rules=PRESETS["quito"], mesa=("5c", "Kb"), last="5c")
    state, _ = play(replace(state, streaks=(0, 3), hand_number=1), "5b:5c")
    assert state.chicas == (Chica((0, 2), 1, Ending.FOUR_CAIDAS),)
    assert (state.winner, state.scores, state.dealer, state.hand_number) == (None, (0, 0), 0, 2)


def test_caida_y_limpia_wins_from_36_and_leaves_a_zapatero():
    state, _ = play(before_a_deal(PLAIN, PLAIN, mesa=("5c",), last="5c", scores=(8, 36)), "5b:5c")
    assert (state.winner, state.scores, state.chicas[0].zapatero) == (1, (8, 40), True)
