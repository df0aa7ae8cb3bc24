"""The scorekeeper and the judge of typed scores, against the engine and by example."""

import random
from dataclasses import replace

import pytest

from game.rules import (
    OPTIONS,
    PRESETS,
    Chica,
    ChicaWon,
    Counted,
    Ending,
    FourOfAKind,
    Played,
    RondaCalled,
    RondaCaught,
    RulesError,
    Ruleset,
    play,
    seat_view,
    start,
)
from game.rules.score_checks import (
    ON_POINTS,
    ScoreProblemType,
    as_reported,
    check_scores,
    highest_score,
)
from game.rules.scorekeeping import Call, ScoreCall, ScoreState, get_allowed_calls, replay_calls

CLASICO, QUITO = PRESETS["clasico"], PRESETS["quito"]


def called_out(events, dealer):
    """What the people at the table would tap."""
    on_a_ronda = any(isinstance(event, RondaCaught) for event in events)
    for event in events:
        match event:
            case Played(seat, made) if made.caida or made.limpia:
                names = ["caida_en_ronda" if on_a_ronda else "caida"] * made.caida
                yield ScoreCall(Call("_y_".join(names + ["limpia"] * made.limpia)), seat % 2)
            case RondaCalled(seat):
                yield ScoreCall(Call.RONDA, seat % 2)
            case FourOfAKind(seat):
                yield ScoreCall(Call.FOUR_OF_A_KIND, seat % 2)
            case Counted(count=count):
                yield ScoreCall(Call.COUNT, dealer % 2, count.piles)
            case ChicaWon(chica) if chica.ending == Ending.FOUR_CAIDAS:
                yield ScoreCall(Call.FOUR_CAIDAS, chica.winner)


def test_it_keeps_the_score_that_the_engine_does_and_no_real_score_is_doubted():
    chance, calls = random.Random(40), set()
    for number in range(30):
        options = {name: chance.choice(values) for name, values in OPTIONS.items()}
        rules = Ruleset(**options | {"by_eye": False})
        state, events = start(rules, chance.choice((2, 4)), 1, f"{number:064x}")
        tally = replay_calls(called_out(events, 1), rules)
        while state.winner is None:
            plays, dealer = seat_view(state, state.turn).legal_plays(), state.dealer
            state, events = play(state, max(plays, key=lambda each: each.points).move)
            for mark in called_out(events, dealer):
                tally = tally.after(mark)
                calls.add(mark.call)
            assert (tally.scores, tally.winner) == (state.scores, state.winner)
        assert tally.chicas == state.chicas
        assert check_scores([as_reported(chica) for chica in state.chicas], rules) == []
    assert calls >= set(Call) - {Call.FOUR_OF_A_KIND, Call.FOUR_CAIDAS}


@pytest.mark.parametrize(
    ("call", "score", "points", "limit"),
    [
        (Call.RONDA, 28, 4, None),
        (Call.RONDA, 30, 0, 30),
        (Call.LIMPIA, 36, 2, None),
        (Call.LIMPIA, 38, 0, 38),
        (Call.CAIDA_Y_LIMPIA, 36, 4, None),
        (Call.CAIDA_Y_LIMPIA, 38, 2, 38),
        (Call.CAIDA_EN_RONDA, 28, 10, None),
        (Call.CAIDA_EN_RONDA, 30, 2, 30),
    ],
)
def test_a_limit_holds_points_back_and_is_named(call, score, points, limit):
    paid = ScoreState(replace(CLASICO, caida_en_ronda=10), (0, score)).worth(ScoreCall(call, 1))
    assert (paid.points, paid.stopped_at) == ((0, points), limit)


def test_a_call_that_cannot_be_made_says_why():
    assert Call.FOUR_CAIDAS in set(get_allowed_calls(QUITO)) - set(get_allowed_calls(CLASICO))
    over = ScoreState(CLASICO).after(ScoreCall(Call.FOUR_OF_A_KIND, 0))
    for tally, mark, words in [
        (ScoreState(CLASICO), ScoreCall(Call.FOUR_CAIDAS, 0), "do not have that call"),
        (ScoreState(CLASICO), ScoreCall(Call.COUNT, 0, (22, 20)), "42 cards"),
        (over, ScoreCall(Call.CAIDA, 0), "already over"),
    ]:
        with pytest.raises(RulesError, match=words):
            tally.after(mark)


@pytest.mark.parametrize(
    ("scores", "rules", "fault"),
    [
        ([(38, 22)], CLASICO, ScoreProblemType.NOBODY_AT_40),
        ([(42, 40)], CLASICO, ScoreProblemType.BOTH_AT_40),
        ([(41, 22)], CLASICO, ScoreProblemType.ODD),
        ([(66, 22)], CLASICO, ScoreProblemType.TOO_HIGH),
        ([(40, 22), (40, 2)], CLASICO, ScoreProblemType.ALREADY_WON),
        ([(40, 22), (18, 40)], QUITO, ScoreProblemType.UNFINISHED),
        (
            [(40, 8), (40, 2)],
            replace(QUITO, zapatero_ends_match=True),
            ScoreProblemType.ALREADY_WON,
        ),
    ],
)
def test_an_impossible_score_has_its_fault(scores, rules, fault):
    chicas = [Chica(each, int(each[1] > each[0]), ON_POINTS) for each in scores]
    assert [doubt.fault for doubt in check_scores(chicas, rules)] == [fault]


def test_the_highest_score_is_a_count_of_the_whole_deck_from_as_high_as_it_pays():
    assert [highest_score(rules) for rules in PRESETS.values()] == [38 + 26, 36 + 20, 28 + 26 + 2]
