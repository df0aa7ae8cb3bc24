"""Every format at every size, played to the end with withdrawals and corrections."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from game.rules import Chica
from game.rules.score_checks import ON_POINTS
from game.tournaments.competition.fixtures import Format, Slot, SlotType, Stage, make_plan
from game.tournaments.competition.ledger import Ledger, Withdrawal
from game.tournaments.competition.outcomes import LedgerResult, Outcome, OutcomeType

SIZES = range(2, 129)
OUTCOMES = [
    Outcome(side, (Chica((low, 40) if side else (40, low), side, ON_POINTS),))
    for side in (0, 1)
    for low in (10, 20, 30)
] + [Outcome(0, way=OutcomeType.WALKOVER)]


def with_results(ledger, games, chance):
    new = {game.number: LedgerResult(game.pair, chance.choice(OUTCOMES)) for game in games}
    return Ledger(ledger.plan, ledger.order, ledger.lot, ledger.results | new, ledger.withdrawals)


def disturbed(ledger, chance):
    """A withdrawal, a return, a correction or a result taken back."""
    entrant, kind = chance.choice(ledger.order), chance.randrange(4)
    if kind == 0 and ledger.is_still_in(entrant):
        after = ledger.withdraw(entrant)
        assert after.invalid_results == []
        assert not any(game.is_open for game in after.games_for(entrant))
    elif kind == 1 and ledger.withdrawals:
        after = ledger.reinstate(chance.choice(ledger.withdrawals).entrant)
    elif ledger.results:
        number = chance.choice(list(ledger.results))
        after = ledger.with_outcome(number, chance.choice([*OUTCOMES, None]))
        assert all(later > number for later in after.invalid_results)
    else:
        return ledger
    standing = sorted(after.results.keys() - after.invalid_results)
    settled = replace(after, results={number: after.results[number] for number in standing})
    assert settled.invalid_results == [] and settled.games == after.games
    return settled


def played_out(format, count, third_place):
    chance = random.Random(count)
    entrants = range(101, 101 + count)
    order, lot = (tuple(chance.sample(entrants, count)) for _ in range(2))
    ledger = Ledger(make_plan(format, count, third_place), order, lot)
    upsets = 4
    while not ledger.is_over:
        now = ledger.playable_games()
        assert now and max(Counter(each for game in now for each in game.entrants).values()) == 1
        ledger = with_results(ledger, now, chance)
        if upsets:
            ledger, upsets = disturbed(ledger, chance), upsets - 1
    assert ledger.champion in entrants
    assert len(set(ledger.podium)) == len(ledger.podium)
    turns = Counter((game.fixture.round, each) for game in ledger.games for each in game.entrants)
    assert max(turns.values()) == 1
    return ledger


def at_a_stroke(count):
    """A round robin too long to play round by round, with one withdrawal and one correction."""
    plan, order, chance = (
        make_plan(Format.ROUND_ROBIN, count),
        tuple(range(count)),
        random.Random(count),
    )
    leaver, outcomes = chance.choice(order), chance.choices(OUTCOMES, k=len(plan.fixtures))
    results = {}
    for fixture, outcome in zip(plan.fixtures, outcomes, strict=True):
        pair = fixture.slots[0].which, fixture.slots[1].which
        if leaver not in pair or fixture.round < count / 2:
            results[fixture.number] = LedgerResult(pair, outcome)
    before = Ledger(plan, order, order, results, (Withdrawal(leaver, keeps_place=False),))
    wrong = before.game(chance.choice(list(results)))
    after = before.with_outcome(wrong.number, OUTCOMES[0 if wrong.outcome.winner else 3])
    assert after.game(wrong.number).winner == wrong.loser
    assert [old for old, new in zip(before.games, after.games, strict=True) if old != new] == [
        wrong
    ]
    wins = {row.entrant: row.wins for row in after.tables[0].rows}
    for entrant in wrong.pair:
        assert wins[entrant] == sum(game.winner == entrant for game in after.games_for(entrant))
    return after


def check_knockout(ledger, field, third_place):
    games = [game for game in ledger.games if game.fixture.stage in (Stage.KNOCKOUT, Stage.FINAL)]
    assert len(games) == len(field) - 1
    assert sorted(game.loser for game in games) == sorted(set(field) - {ledger.champion})
    bronze = [game for game in ledger.games if game.fixture.stage == Stage.THIRD_PLACE]
    assert len(bronze) == (third_place and len(field) > 3)
    for game in bronze:
        assert set(game.entrants) == {semi.loser for semi in games[-3:-1]}


@pytest.mark.parametrize("third_place", [False, True])
def test_a_knockout_of_n_has_n_less_one_games_and_everyone_but_the_champion_loses(third_place):
    for count in SIZES:
        ledger = played_out(Format.KNOCKOUT, count, third_place)
        check_knockout(ledger, ledger.order, third_place)


def test_a_round_robin_has_each_meeting_once():
    for count in SIZES:
        ledger = played_out(Format.ROUND_ROBIN, count, False) if count <= 24 else at_a_stroke(count)
        assert ledger.is_over and ledger.champion in ledger.order
        meetings = sorted(tuple(sorted(game.entrants)) for game in ledger.games)
        assert meetings == list(combinations(sorted(ledger.order), 2))
        turns = {(game.fixture.round, each) for game in ledger.games for each in game.entrants}
        assert len(turns) == 2 * len(meetings)
        assert ledger.plan.rounds == count - 1 + count % 2
        assert not ledger.has_withdrawn(ledger.champion)


def test_groups_send_their_top_two_to_a_knockout_where_they_can_meet_again_only_at_the_end():
    for count in SIZES[1:]:
        ledger = played_out(Format.GROUPS, count, count % 2 == 0)
        sizes = [len(table.rows) for table in ledger.tables]
        assert sum(sizes) == count and set(sizes) <= ({5} if count == 5 else {3, 4})
        group = {row.entrant: n for n, table in enumerate(ledger.tables) for row in table.rows}
        for game in ledger.games:
            if game.fixture.stage in (Stage.TABLE, Stage.KNOCKOUT):
                is_within = group[game.entrants[0]] == group[game.entrants[1]]
                assert is_within == (game.fixture.stage == Stage.TABLE)
        field = [row.entrant for table in ledger.tables for row in table.rows[:2]]
        check_knockout(ledger, field, count % 2 == 0)


def test_two_entrants_need_no_group():
    assert len(played_out(Format.GROUPS, 2, True).games) == 1


def test_byes_go_to_the_first_listed_and_are_spread_over_every_part_of_the_bracket():
    for count in SIZES:
        first, *later = make_plan(Format.KNOCKOUT, count).bracket
        byes = [cell for cell in first if isinstance(cell, Slot)]
        assert sorted(byes) == [Slot(SlotType.DRAW, n) for n in range(2 * len(first) - count)]
        assert all(isinstance(cell, int) for column in later for cell in column)
        for size in (2**power for power in range(len(later))):
            macros = [first[start : start + size] for start in range(0, len(first), size)]
            shares = [sum(cell in byes for cell in part) for part in macros]
            assert max(shares) - min(shares) <= 1
