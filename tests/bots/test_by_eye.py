"""The bots at a table where cards can be missed and claimed."""

from dataclasses import replace
from functools import cache

import pytest

from game.bots import choose
from game.bots.choose import choose_move
from game.bots.hints import HintReason, hint
from game.bots.review import Grade, review_decision
from game.rules import Claim, IllegalMove, parse_move_or_claim

from .games import chica, mover_view, view_after

SHORT = "3e Jc 4b Qe 7o:3e+4b/0"


@cache
def views():
    return [mover_view(s) for n in (3, 5, 7, 9) for seats in (2, 4) for s, _ in chica(n, seats)]


def missed_by(view, move):
    return any(option.missed for option in view.legal_plays() if option.move == move)


def test_beginners_miss_cards_and_overlook_claims_less_with_each_level():
    could_miss = [v for v in views() if not v.claims and any(p.missed for p in v.legal_plays())]
    could_claim = [v for v in views() if v.claims and not any(p.points for p in v.legal_plays())]
    misses, overlooks = [], []
    for level in range(1, 6):
        misses.append(sum(missed_by(view, choose_move(view, level)) for view in could_miss))
        overlooks.append(sum(choose_move(view, level) not in view.claims for view in could_claim))
    assert misses[0] > misses[1] > misses[2] > misses[3] == misses[4] == 0
    assert overlooks[0] > overlooks[1] > overlooks[2] > 0


@pytest.mark.parametrize("level", [6, 7])
def test_the_top_levels_miss_nothing_and_never_fall_back_after_a_miss_or_a_claim(
    level, monkeypatch
):
    monkeypatch.setattr(choose, "choose_heuristic_move", lambda *_: pytest.fail("It fell back."))
    eventful = [v for v in views() if v.claimed and any(m.stop is not None for m in v.plays)]
    assert len(eventful) > 100
    for view in eventful[:: len(eventful) // 8]:
        assert not missed_by(view, choose_move(view, level))


@pytest.mark.parametrize("level", range(4, 8))
def test_from_level_4_free_cards_are_claimed(level):
    view = view_after(SHORT, "Ao 2c 5e", by_eye=True)
    assert choose_move(view, level) == Claim(("Jc", "Qe"))


@pytest.mark.parametrize("level", range(4, 8))
def test_a_claim_is_left_where_the_cards_make_a_limpia(level):
    view = view_after(SHORT, "Jo 2c 5e", by_eye=True)
    assert str(choose_move(view, level)) == "Jo:Jc"


def test_a_hint_names_every_card_to_touch():
    claim = hint(view_after(SHORT, "Ao 2c 5e", by_eye=True))
    assert (claim.why, claim.cards) == (HintReason.CLAIM, ("Jc", "Qe"))
    limpia = hint(view_after(SHORT, "Jo 2c 5e", by_eye=True))
    assert (limpia.why, limpia.cards, limpia.leaves_claim) == (
        HintReason.LIMPIA,
        ("Jo", "Jc", "Qe"),
        True,
    )


def test_the_more_is_missed_the_more_it_costs():
    view = view_after("3e Jc 4b Qe", "7o 2c Ae", by_eye=True)
    whole, one, two, all_of_it = (
        review_decision(view, parse_move_or_claim(move))
        for move in ("7o:3e+4b", "7o:3e+4b/1", "7o:3e+4b/0", "7o")
    )
    assert whole.grade == Grade.BEST
    assert whole.chance > one.chance > two.chance > all_of_it.chance
    assert one.is_fault and one.best == whole.move


def test_a_claim_is_graded_and_so_is_overlooking_it():
    view = view_after(SHORT, "Ao 2c 5e", by_eye=True)
    assert review_decision(view, Claim(("Qe", "Jc"))).grade == Grade.BEST
    overlooked = review_decision(view, parse_move_or_claim("Ao"))
    assert overlooked.best == Claim(("Jc", "Qe"))
    assert overlooked.cost > overlooked.noise
    with pytest.raises(IllegalMove):
        review_decision(view, Claim(("Qe",)))


@pytest.mark.parametrize("level", [5, 7])
def test_a_claim_in_a_position_without_a_real_history_is_still_made(level):
    view = view_after(SHORT, "Ao 2c 5e", by_eye=True)
    assert choose_move(replace(view, plays=view.plays[2:]), level) == Claim(("Jc", "Qe"))
