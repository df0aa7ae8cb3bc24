import pytest

from game.tournaments.competition.fixtures import Format, make_plan
from game.tournaments.competition.ledger import Ledger
from game.tournaments.competition.outcomes import LedgerResult, Outcome, OutcomeType
from game.tournaments.competition.standings import rank_table
from game.tournaments.scores import chica_on_points


def results(text):
    """ "12:30" is a win for 1 over 2, by 40 to 30; "12:30:44" is by 44 to 30."""
    for pair, low, high, *_ in (f"{each}:40".split(":") for each in text.split()):
        yield LedgerResult(
            tuple(map(int, pair)), Outcome(0, (chica_on_points(int(high), int(low)),))
        )


@pytest.mark.parametrize(
    ("games", "order", "reasons"),
    [
        ("12:38 13:38 23:0", [1, 2, 3], ["wins", "wins"]),
        (
            "21:38 13:0 14:0 23:38 42:0 34:38",
            [2, 1, 3, 4],
            ["between_them", "wins", "between_them"],
        ),
        ("12:30 23:0 31:38", [2, 1, 3], ["difference", "difference"]),
        ("12:30 23:34:44 31:38:48", [3, 1, 2], ["scored", "scored"]),
        ("12:30 23:30 31:30", [3, 2, 1], ["lot", "lot"]),
    ],
)
def test_each_tie_break_applies_in_turn_and_is_named(games, order, reasons):
    rows = rank_table(sorted(order, reverse=True), list(results(games)))
    assert [row.entrant for row in rows] == order
    assert [row.ahead_by for row in rows] == [*reasons, None]


def test_staying_away_or_giving_up_never_beats_losing_at_the_table():
    assert Outcome(1, way=OutcomeType.WALKOVER).points == (0, 40)
    assert Outcome(1, (chica_on_points(12, 4),), OutcomeType.RESIGNED).points == (12, 40)


def group_of_three(played):
    ledger = Ledger(make_plan(Format.GROUPS, 3), (1, 2, 3), (1, 2, 3))
    for game in ledger.games[:played]:
        ledger = ledger.with_outcome(game.number, Outcome(0, (chica_on_points(40, 0),)))
    return ledger


def test_whoever_withdraws_during_a_group_does_not_go_on_from_it():
    ledger = group_of_three(2)
    leader = ledger.tables[0].rows[0].entrant
    after = ledger.withdraw(leader)
    assert after.tables[0].rows[-1].entrant == leader
    assert leader not in after.games[-1].entrants


def test_a_withdrawal_after_the_group_leaves_its_table_alone():
    ledger = group_of_three(3)
    after = ledger.withdraw(1)
    assert after.tables == ledger.tables
    assert (after.champion, after.games[-1].outcome.way) == (2, OutcomeType.WITHDRAWN)
