"""Caída en ronda, whose rank is secret, and the zapatero that ends a match."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.bots.hints import hint
from game.rules import (
    DECK,
    RANKS,
    Chica,
    Ending,
    RondaCaught,
    Ruleset,
    State,
    play,
    seat_view,
    view_to_json,
)
from game.tables.scenes.hands import build_hand
from game.words.decks import DECKS
from game.words.events import Narrator

NARRATOR = Narrator(DECKS["spanish"], ("Ana", "Luis"), 1)


def fall(theirs="5c 5e 5b 2c 3c", mesa=("Kb",), scores=(4, 0), rondas=(0,), chicas=(), **options):
    """Seat 0 lays a 5, and seat 1 falls on it."""
    hands = (tuple(theirs.split()), ("5o", "Ao", "2o", "3o", "4o"))
    state = State(Ruleset(**options), 2, 1, "0" * 64, hands=hands, hand_number=1, chicas=chicas)
    state, _ = play(replace(state, mesa=mesa, scores=scores, rondas=rondas), "5c")
    return play(state, "5o:5c")


@pytest.mark.parametrize(
    ("setting", "score"),
    [
        ({"caida_en_ronda": 0}, 2),
        ({"caida_en_ronda": 4}, 4),
        ({}, 10),
        ({"mesa": ()}, 12),
        ({"mesa": (), "caida_y_limpia": 2}, 10),
        ({"scores": (4, 28)}, 38),
        ({"scores": (4, 30)}, 32),
        ({"rondas": ()}, 2),
        ({"theirs": "5c Jc Je Jb 3c"}, 2),
    ],
)
def test_what_a_caida_on_a_ronda_pays(setting, score):
    state, (played, *rest) = fall(**{"caida_en_ronda": 10} | setting)
    before = setting.get("scores", (4, 0))[1]
    assert state.scores[1] == score
    assert played.play.points + sum(event.bonus for event in rest) == score - before
    assert all(isinstance(event, RondaCaught) for event in rest)


@settings(max_examples=12, derandomize=True, deadline=None)
@given(st.permutations(RANKS), st.booleans(), st.sampled_from([4, 10]))
def test_no_view_preview_or_hint_changes_with_the_rank_of_a_rivals_ronda(ranks, by_eye, pays):
    laid, other, odd, *rest = ranks
    ours = (laid + "o", *(rank + "o" for rank in rest[:4]))

    def facing(*kept):
        hands = ((laid + "c", *kept), ours)
        stock = tuple(card for card in DECK if card not in hands[0] + ours)
        rules = Ruleset(by_eye=by_eye, caida_en_ronda=pays)
        state = State(rules, 2, 1, "0" * 64, stock, hands, 1, scores=(4, 0), rondas=(0,))
        state, _ = play(state, laid + "c")
        view = seat_view(state, 1)
        known = view, view_to_json(view), build_hand(view, DECKS["spanish"], True), hint(view)
        return known, play(state, f"{laid}o:{laid}c")[0].scores[1]

    on_it = facing(laid + "e", laid + "b", other + "c", odd + "c")
    beside_it = facing(other + "c", other + "e", other + "b", odd + "c")
    assert on_it[0] == beside_it[0]
    assert (on_it[1], beside_it[1]) == (pays + 2, 4)


@pytest.mark.parametrize(
    ("setting", "ends"),
    [
        ({}, True),
        ({"zapatero_ends_match": False}, False),
        ({"scores": (10, 38)}, False),
        ({"chicas": (Chica((40, 20), 0, Ending.COUNT),)}, False),
    ],
)
def test_a_zapatero_in_the_first_chica_ends_the_match_and_says_so(setting, ends):
    usual = {"zapatero_ends_match": True, "chicas_to_win": 2, "scores": (8, 38)}
    state, (_, won, *_) = fall(**usual | setting)
    assert state.winner == (1 if ends else None)
    assert ("that ends the match" in NARRATOR.tell(won).text) == ends
