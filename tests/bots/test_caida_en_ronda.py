import random
from dataclasses import replace

import pytest

from game.bots.choose import choose_move
from game.bots.hints import HintReason, hint
from game.bots.review import review_decision
from game.rules import RANKS, Move
from game.rules.scoring import of_a_kind

from .games import mover_view, states, view_after


def with_another_ronda(state, seat, rng):
    """The seat's unplayed ronda, exchanged for three of another rank from the stock."""
    ronda = of_a_kind(state.hands[seat], 3)[:3]
    others = [[card for card in state.stock if card[0] == rank][:3] for rank in RANKS]
    others = [cards for cards in others if len(cards) == 3]
    if not (ronda and others):
        return None
    other = rng.choice(others)
    swap = dict(zip([*ronda, *other], [*other, *ronda], strict=True))
    *hands, stock = (tuple(swap.get(c, c) for c in cards) for cards in (*state.hands, state.stock))
    return replace(state, hands=tuple(hands), stock=stock)


def test_no_hint_and_no_grade_changes_with_the_rank_of_a_rivals_ronda():
    rng, pairs = random.Random(0), []
    for state in states(20):
        for seat in state.rondas:
            is_rival = (seat - state.turn) % 2 and state.rules.caida_en_ronda
            if is_rival and (other := with_another_ronda(state, seat, rng)):
                pairs.append((mover_view(state), mover_view(other)))
    for view, other in rng.sample(pairs, 5):
        given = hint(view)
        assert hint(other) == given
        assert review_decision(other, given.move) == review_decision(view, given.move)


def test_a_hint_promises_only_the_plain_caida_on_one_who_has_a_ronda():
    view = view_after("Ko Qo 5o", "5c 2e 7b Jb", rondas=[0], scores=(4, 0), caida_en_ronda=10)
    assert (hint(view).why, hint(view).count) == (HintReason.CAIDA, 2)


@pytest.mark.parametrize("level", [6, 7])
def test_the_card_that_could_fall_on_a_ronda_is_kept(level):
    view = view_after("Ko Qo 5o 2c 5c:5o", "5b 7c Ab", rondas=[0], scores=(6, 6), caida_en_ronda=10)
    assert choose_move(view, level).card != "5b"


def test_a_ronda_is_worth_less_to_its_holder_where_it_can_be_fallen_on():
    def chance(pays, rival):
        view = view_after("", "Ko Kc Ke Qo 2c", rondas=[0], scores=(24, rival), caida_en_ronda=pays)
        return review_decision(view, Move("Ko")).chance

    assert chance(10, rival=24) < chance(0, rival=24) - 0.01
    assert chance(10, rival=30) == chance(0, rival=30)


def test_a_caida_is_worth_more_on_one_who_may_have_laid_a_ronda():
    def chance(pays):
        view = view_after(
            "5o Ko 5c:5o Qo 5e", "5b 2e 7b", rondas=[0], scores=(4, 0), caida_en_ronda=pays
        )
        return review_decision(view, Move("5b", ("5e",))).chance

    assert chance(10) > chance(0) + 0.08
