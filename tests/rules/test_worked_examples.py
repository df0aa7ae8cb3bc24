"""Positions stated as text. Suits never matter, so the mesa is bastos and the card is oros."""

from dataclasses import replace

import pytest

from game.rules import PRESETS, IllegalMove, Position, Reason, Withheld

CLASICO, QUITO = PRESETS["clasico"], PRESETS["quito"]


def position(mesa, card, last=None, score=0, rules=CLASICO):
    cards = tuple(rank + "b" for rank in mesa.split())
    return Position((card + "o",), cards, last and last + "b", score, rules)


def ranks(cards):
    return " ".join(card[0] for card in cards)


@pytest.mark.parametrize(
    ("mesa", "card", "outcomes"),
    [
        ("3 4", "7", {"3 4": ""}),
        ("7 J Q K", "7", {"7 J Q K": ""}),
        ("A 3 5 6 J K", "7", {"A 6 J": "3 5 K"}),
        ("4 5 6 7", "4", {"4 5 6 7": ""}),
        ("2 3 5 6", "5", {"5 6": "2 3", "2 3 6": "5"}),
        ("2 3 4", "5", {"2 3": "4"}),
        ("6 7", "5", {"": "5 6 7"}),
        ("A K", "K", {"K": "A"}),
        ("A 7", "J", {"": "A 7 J"}),
    ],
)
def test_what_a_card_takes_and_leaves(mesa, card, outcomes):
    here = position(mesa, card)
    plays = here.legal_plays()
    assert {ranks(p.takes): ranks(p.mesa_after(here.mesa)) for p in plays} == outcomes
    assert [play.limpia for play in plays] == [not left for left in outcomes.values()]


def test_a_run_names_the_gap_that_stopped_it():
    assert position("A 3 5 6 J K", "7").legal_plays()[0].gap == "Q"
    assert position("4 5", "4").legal_plays()[0].gap is None


@pytest.mark.parametrize(
    ("here", "points", "withheld"),
    [
        (position("5 K", "5", last="5"), 2, ()),
        (position("5 K", "5", last="K"), 0, ()),
        (position("5", "5"), 2, ()),
        (position("5", "5", last="5"), 4, ()),
        (position("5", "5", last="5", score=36), 4, ()),
        (position("5", "5", last="5", score=38), 2, (Withheld.NO_LIMPIA_FROM_38,)),
        (position("5", "5", score=38), 0, (Withheld.NO_LIMPIA_FROM_38,)),
        (position("5", "5", last="5", rules=QUITO), 2, (Withheld.BOTH_PAY_AS_ONE,)),
        (position("2 3 K", "5", last="3"), 0, (Withheld.ADDITION_IS_NO_CAIDA,)),
        (position("5 6 K", "5", last="6"), 0, (Withheld.RUN_IS_NO_CAIDA,)),
    ],
)
def test_what_a_play_pays_and_why_no_more(here, points, withheld):
    (play,) = here.legal_plays()
    assert (play.points, play.withheld) == (points, withheld)


@pytest.mark.parametrize(
    ("here", "move", "reason"),
    [
        (position("3 4", "7"), "7o", Reason.MUST_CAPTURE),
        (position("3 4", "7"), "6o", Reason.NOT_IN_HAND),
        (position("3 4", "7"), "7o:7b", Reason.NOT_ON_MESA),
        (position("3 4", "7"), "7o:3b", Reason.WRONG_RANK),
        (position("2 3 4", "7"), "7o:2b+3b", Reason.WRONG_SUM),
        (position("3 J", "7"), "7o:3b+Jb", Reason.FIGURE_IN_ADDITION),
        (position("A 7", "J"), "Jo:Ab+7b", Reason.FIGURE_IN_ADDITION),
        (position("3 4 J", "7"), "7o:3b+4b+Jb", Reason.RUN_IS_AUTOMATIC),
        (position("A 2 4", "7", rules=QUITO), "7o:Ab+2b+4b", Reason.TWO_CARDS_ONLY),
    ],
)
def test_a_refusal_has_its_reason(here, move, reason):
    with pytest.raises(IllegalMove) as refusal:
        here.validate(move)
    assert refusal.value.reason == reason


def test_a_card_that_only_a_long_addition_would_capture_with_is_laid_in_quito():
    here = position("A 2 4", "7")
    assert str(here.validate(" 7O : 4B + ab+2b ").move) == "7o:Ab+2b+4b"
    assert replace(here, rules=QUITO).validate("7o").takes == ()
