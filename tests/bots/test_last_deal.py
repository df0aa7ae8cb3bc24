"""The last deal of two seats: exact values, puzzles, and advice that assumes the best play."""

import json
from dataclasses import replace
from functools import cache
from io import StringIO
from itertools import islice

import pytest
from django.core.management import call_command

from game.bots.choose import TOP_LEVEL, choose_move
from game.bots.hints import hint
from game.bots.puzzles import Theme, generate
from game.bots.review import Decision, Grade, review_decision
from game.bots.solver import RULES, WIN, solve
from game.rules import PRESETS, ChicaWon, Counted, RulesError, play, start, view_from_json
from tests.bots.games import mover_view, states


@cache
def last_deals(matches):
    found = []
    for number in range(matches):
        state, _ = start(RULES, 2, number % 2, f"{number:064x}")
        while state.winner is None:
            found += [state] * (not state.stock)
            state, _ = play(state, choose_move(mover_view(state), 2))
    return found


def value_by_the_engine(state, move):
    """Plain minimax through the real rules, with no pruning and no cache."""
    side = state.turn
    after, events = play(state, move)
    if won := [event for event in events if isinstance(event, ChicaWon)]:
        return WIN if won[0].chica.winner == side else -WIN
    counted = [event for event in events if isinstance(event, Counted)]
    scores = counted[0].scores if counted else after.scores
    gain = scores[side] - state.scores[side] - scores[1 - side] + state.scores[1 - side]
    if counted:
        return gain
    reply = max(value_by_the_engine(after, each.move) for each in mover_view(after).legal_plays())
    return -reply if abs(reply) == WIN else gain - reply


def test_every_value_is_what_the_engine_gives():
    positions = [state for state in last_deals(6) if len(state.hands[state.turn]) <= 3]
    seen = set()
    for state in positions:
        view = mover_view(state)
        expected = {each.move: value_by_the_engine(state, each.move) for each in view.legal_plays()}
        assert solve(view) == expected
        seen |= set(expected.values())
    assert {WIN, -WIN} < seen


@pytest.mark.parametrize(
    "change", [{"rules": PRESETS["quito"]}, {"seats": 4}, {"plays": ()}, {"piles": (0, 0)}]
)
def test_any_other_view_is_refused(change):
    with pytest.raises(RulesError):
        solve(replace(mover_view(last_deals(6)[0]), **change))


def test_puzzles_are_seeded_have_one_best_move_and_mostly_punish_greed():
    call_command("puzzles", count=12, seed="a", stdout=(out := StringIO()))
    puzzles = list(islice(generate("a"), 12))
    assert list(map(json.loads, out.getvalue().splitlines())) == [p.to_json() for p in puzzles]
    assert sum(puzzle.greedy_is_wrong for puzzle in puzzles) >= 8
    for line in (puzzle.to_json() for puzzle in puzzles):
        values = solve(view_from_json(line["view"]))
        assert line["best"] == [str(m) for m in values if values[m] == max(values.values())]
        assert len({move[0] for move in line["best"]}) == 1 < len(set(values.values()))
        assert Theme(line["theme"])


def test_the_hint_gives_up_no_chance_even_where_level_7_counts_on_a_weak_rival():
    differs = 0
    for view in (mover_view(s) for s in last_deals(6) if 3 <= len(s.hands[s.turn]) <= 4):
        advised, level_7 = hint(view).move, choose_move(view, TOP_LEVEL)
        decision = review_decision(view, advised)
        assert decision.cost == 0
        differs += review_decision(view, level_7).cost > 0.01
    assert differs


def test_the_hint_and_the_review_prefer_the_sum_where_level_7_matches_the_queen():
    plays = (
        "2b 2c:2b 3b 3c:3b 3e 3o:3e 4b 4e:4b 2o 5o 7c:2o+5o 5b 5c:5b 6b 6e:6b 7b 7e:7b Ac "
        "Ae:Ac Jb Je:Jb Kb Ke:Kb 7o 5e 4c 2e Jo Qe Kc"
    )
    table = {"rules": "clasico", "seats": 2, "seat": 0, "dealer": 1, "last": None, "rondas": []}
    cards = {"hand": "Qo Qb Ao Ab 6c", "mesa": "2e 4c 5e 7o Jo Qe Kc", "plays": plays}
    figures = {"scores": [20, 8], "piles": [15, 8]}
    view = view_from_json(table | figures | {key: text.split() for key, text in cards.items()})
    decision = review_decision(view, choose_move(view, TOP_LEVEL))
    assert str(decision.move) == "Qo:Qe" and decision.cost > 0.02
    assert str(decision.best) == str(hint(view).move) == "6c:2e+4c"


def test_no_move_is_rated_clearly_above_the_one_that_is_called_best():
    for view in map(mover_view, [*states(2)[5::131], *last_deals(6)[2::37]]):
        decisions = [review_decision(view, each.move) for each in view.legal_plays()]
        highest = max(each.chance for each in decisions)
        assert all(each.chance <= each.best_chance >= highest - 0.0201 for each in decisions)


def test_a_stored_review_no_longer_calls_a_worse_move_the_best():
    stored = {"seat": 0, "move": "6c:2e+4c", "chance": 0.84, "best": "Qo:Qe", "best_chance": 0.61}
    decision = Decision.from_json(stored | {"noise": 0, "grade": "good"})
    assert (str(decision.best), decision.grade) == ("6c:2e+4c", Grade.BEST)
