"""Positions of four seats where the policy lets a caída go, each checked in 12,000 guesses."""

import pytest

from game.bots.choose import choose_move
from game.bots.hints import HintReason, hint

from .games import view_after


@pytest.mark.parametrize("level", [6, 7])
def test_a_caida_is_made_where_passing_it_up_only_looks_better(level):
    plays = (
        "5e Qo Qc:Qo 3e 6c Qe 6b:6c 3b:3e 5c:5e Ac 4c 4o:4c 4b Jo 5o:Ac+4b Ae 2o 2b:2o 7b Ko "
        "Je:Jo 7c:7b 7e"
    )
    view = view_after(plays, "Jb 7o 3c 2e Jc", seats=4, scores=(32, 34))
    assert str(choose_move(view, level)) == "7o:7e"


def test_where_it_is_right_to_pass_one_up_the_hint_says_why():
    plays = "Ae Ke Ko:Ke Jo 5o Kc 6b:Ae+5o Jc:Jo 6c 2o Jb 3o Qo 4o"
    given = hint(view_after(plays, "4c 5e", seats=4, scores=(14, 26)))
    assert (str(given.move), given.why, given.count) == ("5e:2o+3o", HintReason.MORE_THAN_CAIDA, 2)


@pytest.mark.parametrize("level", [6, 7])
def test_a_caida_is_made_where_claiming_its_card_gains_nothing(level):
    plays = (
        "Qc 7b 7e:7b Jb 2e 2b:2e Qe:Qc Jc:Jb 2c 7o Ab Jo Ac:Ab Ke Qo Ko:Ke 3c 5o 2o 5b:2o+3c 6o "
        "6e:6o 4c 4b:4c Kc 3e 6b 5e Kb:Kc 3b:3e 7c 5c:5e 6c 3o Ao Qb 4e"
    )
    view = view_after(plays, "4o", seats=4, scores=(20, 34), by_eye=True)
    assert view.claims
    assert str(choose_move(view, level)) == "4o:4e"


def test_where_it_is_right_to_claim_the_card_instead_the_hint_says_why():
    view = view_after("4b Qc 3e Qb:Qc 7o", "7b Ab 3o Ao", seats=4, scores=(6, 28), by_eye=True)
    given = hint(view)
    assert (str(given.move), given.why, given.count) == ("!3e+4b+7o", HintReason.MORE_THAN_CAIDA, 1)
