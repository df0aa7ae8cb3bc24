"""What the review says of a missed card, a claim, and a caída that was passed up."""

from dataclasses import replace

import pytest

from game.bots.review import Decision, Grade
from game.replays import jobs
from game.replays.graded_moves import GradedMove
from game.replays.loaders import build_source
from game.rules import PRESETS, Record, parse_move_or_claim, play, seat_view
from game.tables.models import Match
from game.words.decks import DECKS
from tests.bots.games import view_after
from tests.harness.factories import deal, find_moment
from tests.replays.matches import STEP, in_this_process, reviewed, states_of, work

BY_EYE = replace(PRESETS["clasico"], by_eye=True)
RUN, SHORT = "3e Jc 4b Qe", "3e Jc 4b Qe 7o:3e+4b/0"


def verdict(view, move, best, cost):
    move, best = parse_move_or_claim(move), parse_move_or_claim(best)
    decision = Decision(view.seat, move, 0.6 - cost, best, 0.6, 0.01, Grade.GOOD)
    return GradedMove(0, 0, decision, view, DECKS["spanish"])


def state_at(moment, rules, seats):
    return states_of(Record(rules, seats, seats - 1, moment["seed"], tuple(moment["moves"])))[-1]


def passes(state):
    plays = seat_view(state, state.turn).legal_plays()
    return [p.move for p in plays if not p.points] if any(p.caida for p in plays) else []


@pytest.mark.parametrize(
    ("move", "played", "better"),
    [
        ("7o:3e+4b/1", "taking 3 + 4 with the 7, missing caballo", "the whole run"),
        ("7o", "laying the 7, missing 3, 4, sota, caballo", "3 + 4 with the 7 and its run"),
        ("2c", "laying the 2", "3 + 4 with the 7 and its run"),
    ],
)
def test_the_cards_that_a_move_missed_are_named(move, played, better):
    judged = verdict(view_after(RUN, "7o 2c Ae", by_eye=True), move, "7o:3e+4b", 0.1)
    assert (judged.played, judged.better) == (f"Played: {played}", f"Better: taking {better}")


def test_a_claim_that_was_overlooked_is_named_once_however_little_it_cost():
    view = view_after(SHORT, "Ao 2c 5e", by_eye=True)
    dear, cheap = (verdict(view, "Ao", "!Jc+Qe", cost) for cost in (0.1, 0))
    assert (dear.played, dear.better) == (
        "Played: laying the ace",
        "Better: claiming sota, caballo",
    )
    assert cheap.played == "Played: laying the ace, not claiming sota, caballo"


def test_a_claim_that_spoiled_a_limpia_is_told_apart_from_it():
    judged = verdict(view_after(SHORT, "Jo 2c 5e", by_eye=True), "!Jc+Qe", "Jo:Jc", 0.1)
    assert judged.played == "Played: claiming sota, caballo"
    assert judged.better == "Better: matching the sota, with no claim"


@pytest.mark.parametrize(
    ("move", "best", "cost", "is_told"),
    [
        ("5e:2o+3o", "5e:2o+3o", 0, True),
        ("5e:2o+3o", "4c:4o", 0, False),
        ("4c:4o", "5e:2o+3o", 0, False),
    ],
)
def test_a_reason_for_passing_up_a_caida_is_given_only_where_that_is_right(
    move, best, cost, is_told
):
    view = view_after("6c 2o Jb 3o Qo 4o", "4c 5e", seats=4)
    reason = "It takes more cards than the caída: 2 more." * is_told
    assert verdict(view, move, best, cost).why == reason


@pytest.mark.parametrize(
    ("plays", "hand", "move", "best", "why"),
    [
        (
            "Kc Qo Qc:Qo 3o Ke Ko:Ke 7c",
            "5o Kb",
            "5o",
            "Kb",
            "Laying the 5 risked a caída: 3 cards like it were unseen. "
            "The rey was safe: no card like it was unseen.",
        ),
        (
            "Qc Ko Kc:Ko Qo:Qc 3c",
            "2o 4o Jo",
            "4o",
            "Jo",
            "After the 4, 7 unseen cards (3, 7) could make a limpia. "
            "After the better move, none could.",
        ),
        ("2c Kb 4o", "4c 6e", "6e:2c+4o", "4c:4o", "The 4 could have made a caída, and scored 2."),
        ("2c 4o", "Jc Kc", "Jc", "Kc", "There is no simple reason"),
    ],
)
def test_a_mistakes_reason_names_the_cards(plays, hand, move, best, why):
    assert verdict(view_after(plays, hand), move, best, 0.1).why.startswith(why)


def test_a_claim_of_the_card_just_laid_passes_up_its_caida():
    view = view_after("4b Qc 3e Qb:Qc 7o", "7b Ab 3o Ao", seats=4, by_eye=True)
    judged = verdict(view, "!3e+4b+7o", "!3e+4b+7o", 0)
    assert judged.passes_caida
    assert judged.why == "It takes more cards than the caída: 1 more."


def test_the_review_lists_the_caidas_that_the_partner_passed_up(ana):
    moment = find_moment(lambda state, _: state.turn == 2 and passes(state), seats=4, within=12)
    state = state_at(moment, PRESETS["clasico"], 4)
    code = deal(ana, 1, 6, 1, seed=moment["seed"], moves=[*moment["moves"], str(passes(state)[0])])
    ana.act(code, "resign")
    reviewed(code)
    listed = ana.read(f"/t/{code}/replay/").partition("that the partner passed up")[2]
    assert f"<b>Move {state.ply + 1}</b>" in listed
    assert "the caída" in listed or "The caída" in listed
    assert "partner passed up" not in ana.read(f"/t/{code}/replay/?seat=1")


def test_a_match_by_eye_is_reviewed_with_its_miss_and_its_claim(ana):
    def misses(state):
        return [p.move for p in seat_view(state, state.turn).legal_plays() if p.missed]

    moment = find_moment(lambda s, _: s.turn == 0 and misses(s), rules=BY_EYE, within=4)
    state = state_at(moment, BY_EYE, 2)
    miss = misses(state)[0]
    moves = [*moment["moves"], str(miss), str(play(state, miss)[0].claims[0])]
    code = deal(ana, 1, rules=BY_EYE, seed=moment["seed"], moves=moves)
    ana.act(code, "resign")
    jobs.request_review(build_source(Match.objects.get(code=code)))
    work(in_this_process)
    assert ", missing " in ana.read(f"/t/{code}/replay/").partition('class="moments"')[2]
    claim = ana.read(f"/t/{code}/replay/?move={len(moves)}&seat=1", headers=STEP)
    assert "Played: claiming " in claim
