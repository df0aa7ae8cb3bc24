"""Short captures, claims and picks. The mesa is bastos and the card is oros."""

from dataclasses import replace
from itertools import combinations

import pytest

from game.rules import (
    RANKS,
    IllegalMove,
    Position,
    Reason,
    Record,
    Ruleset,
    State,
    move_of_pick,
    play,
    record_to_json,
)
from game.rules.audit import audit
from tests.harness.factories import find_moment
from tests.rules.test_api import post

BY_EYE = Ruleset(by_eye=True)


def bastos(ranks):
    return tuple(rank + "b" for rank in ranks)


def dealt(mesa, ours, theirs, **fields):
    hands = (tuple(ours.split()), tuple(theirs.split()))
    return State(BY_EYE, 2, 1, "0" * 64, hands=hands, mesa=bastos(mesa), hand_number=1, **fields)


def after(state, moves):
    for move in moves.split():
        state, _ = play(state, move)
    return state


@pytest.mark.parametrize(
    ("mesa", "move", "claims", "points"),
    [
        ("34JQ", "7o:3b+4b", [], 2),
        ("34JQ", "7o:3b+4b/1", ["!Qb"], 0),
        ("34JQ", "7o:3b+4b/0", ["!Jb+Qb"], 0),
        ("34JQ", "7o", ["!3b+4b+7o+Jb+Qb"], 0),
        ("A346", "7o", ["!Ab+6b+7o", "!3b+4b+7o"], 0),
        ("JQ", "7o", [], 0),
    ],
)
def test_what_a_move_leaves_to_claim(mesa, move, claims, points):
    state = after(dealt(mesa, "7o Ko", "2c 2e"), move)
    assert ([str(claim) for claim in state.claims], state.scores[0]) == (claims, points)


def test_a_claim_pays_nothing_is_no_turn_and_leaves_nothing_to_fall_on():
    state = after(dealt("34", "7o Ko", "7c 2e", streaks=(0, 3)), "7o !3b+4b+7o")
    assert (state.mesa, state.last, state.scores, state.streaks) == ((), None, (0, 0), (0, 3))
    assert (state.turn, state.ply, len(state.piles[1]), state.claims) == (1, 2, 3, ())


def test_the_next_seat_may_fall_instead_and_the_chance_ends_with_its_card():
    state = after(dealt("34", "7o Ko", "7c 2e"), "7o 7c:7o")
    assert (state.scores, state.claims) == ((0, 2), ())


@pytest.mark.parametrize(("stock", "claims"), [("Ac 2c 3c 4c 5c Ae 2e 3e 4e 5e", 1), ("", 0)])
def test_the_chance_lasts_over_a_deal_but_not_past_the_hand(stock, claims):
    state = after(dealt("34", "Ko", "7c", stock=tuple(stock.split())), "Ko 7c")
    assert len(state.claims) == claims


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("5o", Reason.MUST_CAPTURE),
        ("5o:5b/2", Reason.NOT_SHORT),
        ("5o:5b/0 !6b", Reason.NOT_MISSED),
        ("5o:5b/0 !2b+6b+7b", Reason.NOT_MISSED),
        ("5o:5b/0 !6b+7b !6b+7b", Reason.NOT_MISSED),
    ],
)
def test_refusals(moves, reason):
    with pytest.raises(IllegalMove) as refusal:
        after(dealt("23567", "5o Ko", "Jc Je"), moves)
    assert refusal.value.reason == reason


@pytest.mark.parametrize("rules", [BY_EYE, replace(BY_EYE, two_card_additions=True)])
@pytest.mark.parametrize("mesa", [bastos("A234567JQ"), bastos("A246JK")])
def test_a_pick_means_the_move_that_takes_those_cards_and_a_refusal_knows_no_other(mesa, rules):
    def meaning(card, picked, lying):
        try:
            return move_of_pick(card, picked, [card], lying, rules)
        except IllegalMove as refusal:
            return str(refusal)

    for card in (rank + "o" for rank in RANKS):
        moves = {p.takes: p.move for p in Position((card,), mesa, rules=rules).legal_plays()}
        for picked in (each for size in range(len(mesa) + 1) for each in combinations(mesa, size)):
            if picked in moves:
                assert meaning(card, picked, mesa) == moves[picked]
            elif picked:
                assert isinstance(refusal := meaning(card, picked, mesa), str)
                assert refusal == meaning(card, picked, picked)


def test_the_api_lists_what_each_move_misses_and_judges_claims():
    position = {"rules": {"by_eye": True}, "mesa": ["3e", "4b", "Jc"], "hand": ["7o"]}
    moves = post("moves", position).json()["moves"]
    assert {each["move"]: each["missed"] for each in moves} == {
        "7o:3e+4b": [],
        "7o:3e+4b/0": ["!Jc"],
        "7o": ["!3e+4b+7o+Jc"],
    }
    position |= {"mesa": ["Jc"], "hand": ["2c"], "previous": "7o:3e+4b/0"}
    assert [claim["move"] for claim in post("moves", position).json()["claims"]] == ["!Jc"]
    assert post("validate", position | {"move": " ! jC"}).json()["takes"] == ["Jc"]
    assert post("validate", position | {"move": "!Qc"}).json()["reason"] == "not_missed"
    plain = {"mesa": ["Jc"], "hand": ["2c"], "move": "!Jc"}
    assert post("validate", plain).json()["reason"] == "not_by_eye"


def test_audit_names_a_false_claim():
    moment = find_moment(lambda state, _: state.ply == 1)
    record = record_to_json(Record(BY_EYE, 2, 1, moment["seed"], (*moment["moves"], "!Kb")))
    assert audit(record).items() >= {"move": 2, "reason": "not_missed"}.items()
