"""Every format at every size, played to the end with withdrawals and an organiser's changes."""

import random
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from game.rules import Chica
from game.rules.score_checks import ON_POINTS
from game.tournaments.competition.fixtures import (
    Format,
    Slot,
    SlotType,
    Stage,
    make_plan,
    seed_order,
    top_half,
)
from game.tournaments.competition.ledger import Ledger, Withdrawal
from game.tournaments.competition.outcomes import LedgerResult, Outcome, OutcomeType
from game.tournaments.competition.seeding import seed_qualifiers
from game.tournaments.competition.standings import Criterion, TieBreak, TieDecision

SIZES = range(2, 129)
OUTCOMES = [
    Outcome(side, (Chica((low, 40) if side else (40, low), side, ON_POINTS),))
    for side in (0, 1)
    for low in (10, 20, 30)
] + [Outcome(0, way=OutcomeType.WALKOVER)]


def disturbed(ledger, chance, add_latecomer):
    """One of the things that an organiser can do, or a withdrawal."""
    entrant, kind = chance.choice(ledger.order), chance.randrange(7)
    started = {each for result in ledger.results.values() for each in result.entrants}
    movable = [
        each for each in ledger.order if each not in started and not ledger.has_withdrawn(each)
    ]
    if kind == 0 and ledger.is_still_in(entrant):
        after = ledger.withdraw(entrant)
        assert after.invalid_results == []
        assert not any(game.is_open for game in after.games_for(entrant))
    elif kind == 1 and ledger.withdrawals:
        after = ledger.reinstate(chance.choice(ledger.withdrawals).entrant)
    elif kind == 2 and len(movable) > 1:
        first, second = chance.sample(movable, 2)
        swap = {first: second, second: first}
        after = ledger.with_order([swap.get(each, each) for each in ledger.order])
        assert all(after.game(n).fixture.stage != Stage.TABLE for n in after.invalid_results)
    elif kind == 3 and (plan := add_latecomer(ledger.plan)):
        after = ledger.with_latecomer(
            max(ledger.order) + 1, plan, chance.randrange(len(ledger.lot))
        )
        assert all(
            after.game(n).fixture.round > max(plan.table_rounds, 1) for n in after.invalid_results
        )
    elif kind == 4 and ledger.unbroken_ties:
        tie = chance.choice(ledger.unbroken_ties)
        decision = TieDecision(tie.entrants[::-1], Criterion.PLAY_OFF)
        after = ledger.with_tie_decision(decision)
        assert TieBreak(Criterion.PLAY_OFF, decision.entrants) in after.unbroken_ties
    elif ledger.results:
        game = ledger.game(chance.choice(list(ledger.results)))
        after = ledger.with_outcome(game.number, chance.choice([*OUTCOMES, None]))
        assert all(after.game(n).fixture.round > game.fixture.round for n in after.invalid_results)
    else:
        return ledger
    valid = sorted(after.results.keys() - after.invalid_results)
    settled = replace(after, results={number: after.results[number] for number in valid})
    assert settled.invalid_results == [] and settled.games == after.games
    return settled


def played_out(format, count, third_place, outcomes=OUTCOMES, max_latecomers=0):
    chance, latecomers = random.Random(count), []
    order, lot = (tuple(chance.sample(range(101, 101 + count), count)) for _ in range(2))

    def add_latecomer(plan):
        places = list(range(len(plan.groups)) or plan.byes)
        if places and len(latecomers) < max_latecomers:
            latecomers.append(chance.choice(places))
            return make_plan(format, count, third_place, tuple(latecomers))
        return None

    ledger, changes = Ledger(make_plan(format, count, third_place), order, lot), 8
    while changes or not ledger.is_over:
        if changes:
            ledger, changes = disturbed(ledger, chance, add_latecomer), changes - 1
        now = ledger.playable_games()
        assert now or ledger.is_over
        assert len({each for game in now for each in game.entrants}) == 2 * len(now)
        new = {game.number: LedgerResult(game.pair, chance.choice(outcomes)) for game in now}
        ledger = replace(ledger, results=ledger.results | new)
    medals = [each for each in ledger.podium if each]
    assert len(set(medals)) == len(medals) and set(medals) <= set(ledger.order)
    turns = Counter((g.fixture.round, each) for g in ledger.games for each in g.entrants if each)
    assert max(turns.values()) == 1
    return ledger


def long_round_robin(count):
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
    games.sort(key=lambda game: game.fixture.round)
    assert len(games) == len(field) - 1
    assert sorted(game.loser for game in games) == sorted(set(field) - {ledger.champion})
    bronze = [game for game in ledger.games if game.fixture.stage == Stage.THIRD_PLACE]
    assert len(bronze) == (third_place and len(field) > 3)
    for game in bronze:
        assert set(game.entrants) == {semi.loser for semi in games[-3:-1]}


@pytest.mark.parametrize("third_place", [False, True])
def test_a_knockout_of_n_has_n_less_one_games_and_everyone_but_the_champion_loses(third_place):
    for count in SIZES:
        ledger = played_out(Format.KNOCKOUT, count, third_place, max_latecomers=3)
        check_knockout(ledger, ledger.order, third_place)


def test_a_round_robin_has_each_meeting_once():
    for count in [*range(2, 34), 63, 64, 127, 128]:
        ledger = (
            played_out(Format.ROUND_ROBIN, count, False) if count <= 24 else long_round_robin(count)
        )
        assert ledger.is_over and ledger.champion in ledger.order
        meetings = sorted(tuple(sorted(game.entrants)) for game in ledger.games)
        assert meetings == list(combinations(sorted(ledger.order), 2))
        turns = {(game.fixture.round, each) for game in ledger.games for each in game.entrants}
        assert len(turns) == 2 * len(meetings)
        assert ledger.plan.rounds == count - 1 + count % 2
        assert not ledger.has_withdrawn(ledger.champion)


def test_groups_send_their_top_two_to_a_knockout_where_they_can_meet_again_only_at_the_end():
    for count in [*range(3, 42), 63, 64, 65, 127, 128]:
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


@pytest.mark.parametrize("format", [Format.ROUND_ROBIN, Format.GROUPS])
def test_with_latecomers_everyone_in_a_group_still_meets_once(format):
    grown = 0
    for count in range(3, 24):
        ledger = played_out(format, count, True, max_latecomers=3)
        grown += len(ledger.order) > count
        for group, table in enumerate(ledger.tables):
            met = sorted(
                tuple(sorted(g.entrants)) for g in ledger.games if g.fixture.group == group
            )
            assert met == list(combinations(sorted(row.entrant for row in table.rows), 2))
        assert ledger.champion and set(ledger.group_by_entrant) == set(ledger.order)
    assert grown > 5


@pytest.mark.parametrize("format", list(Format))
def test_a_tournament_ends_however_often_both_sides_are_absent(format):
    outcomes = [*OUTCOMES[::3], *[Outcome(None, way=OutcomeType.BOTH_ABSENT)] * 2]
    for count in range(2, 26):
        ledger = played_out(format, count, True, outcomes, max_latecomers=2)
        for game in ledger.games:
            if game.fixture.stage != Stage.TABLE and game.winner is None:
                later = (g for g in ledger.games if g.fixture.round > game.fixture.round)
                assert not {each for g in later for each in g.entrants if each} & set(game.entrants)


@pytest.mark.parametrize("format", [Format.ROUND_ROBIN, Format.GROUPS])
def test_the_score_given_to_a_walkover_never_changes_any_order(format):
    chance, outcomes = random.Random(40), [*OUTCOMES, Outcome(1, way=OutcomeType.WALKOVER)]
    for count in range(3, 26):
        ledger = played_out(format, count, False, outcomes, max_latecomers=1)
        results = dict(ledger.results)
        for game in ledger.games:
            if not game.outcome.was_played:
                chicas = OUTCOMES[3 * game.outcome.winner + chance.randrange(3)].chicas
                results[game.number] = LedgerResult(game.pair, replace(game.outcome, chicas=chicas))
        after = replace(ledger, results=results)
        assert (after.tables, after.qualifiers) == (ledger.tables, ledger.qualifiers)
        assert after.podium == ledger.podium


def test_byes_go_to_the_best_qualifiers_and_a_groups_two_are_in_opposite_halves():
    chance = random.Random(40)
    for groups in [*range(3, 33)] * 5:
        winners = chance.sample(range(groups), groups)
        runners_up = chance.sample(range(100, 100 + groups), groups)
        seeds = seed_qualifiers(winners, runners_up, {n: n % 100 for n in winners + runners_up})
        byes = len(seed_order(2 * groups)) - 2 * groups
        assert set(seeds[:byes]) == set((winners + runners_up)[:byes])
        assert byes > groups or list(seeds[:groups]) == winners
        top = [entrant % 100 for n, entrant in enumerate(seeds) if n in top_half(2 * groups)]
        assert sorted(top) == list(range(groups))
