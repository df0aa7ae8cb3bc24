import pytest

from game.tournaments.competition.fixtures import Format, make_plan
from game.tournaments.competition.ledger import Ledger
from game.tournaments.competition.outcomes import LedgerResult, Outcome, OutcomeType
from game.tournaments.competition.standings import Ranker, TableRow
from game.tournaments.scores import chica_on_points
from tests.tournaments.driver import TournamentDriver, players, text_of


def results(text):
    """In the text, 12:30 is a win for 1 over 2 by 40 to 30, and 12:30:44 is by 44 to 30."""
    for pair, low, high, *_ in (f"{each}:40".split(":") for each in text.split()):
        chica = chica_on_points(int(high), int(low))
        yield LedgerResult(tuple(map(int, pair)), Outcome(0, (chica,)))


@pytest.mark.parametrize(
    ("games", "order", "reasons"),
    [
        ("12:38 13:38 23:0", [1, 2, 3], "wins wins"),
        ("21:38 13:0 14:0 23:38 42:0 34:38", [2, 1, 3, 4], "between_them wins between_them"),
        # 3's large win over 4 is outside the tie, so it does not count.
        (
            "12:20 23:30 31:36 14:38 24:38 34:0",
            [1, 3, 2, 4],
            "difference_between difference_between wins",
        ),
        ("12:30 23:34:44 31:38:48", [3, 1, 2], "scored_between scored_between"),
        # Once 1 is ahead, 2 and 3 start again, and 2 won their game.
        ("12:10 23:20 31:30", [1, 2, 3], "difference_between between_them"),
        ("12:30 23:30 31:30 14:20 24:10 34:30", [2, 1, 3, 4], "difference difference wins"),
        ("12:30 23:30 31:30 14:30 24:34:44 34:30", [2, 3, 1, 4], "scored between_them wins"),
        ("12:30 23:30 31:30", [3, 2, 1], "lot lot"),
    ],
)
def test_each_tie_break_applies_in_turn_and_is_named(games, order, reasons):
    rows = Ranker(lot=[4, 3, 2, 1]).rank_group(sorted(order), list(results(games))).rows
    assert [row.entrant for row in rows] == order
    assert [row.ahead_by for row in rows] == [*reasons.split(), None]


def test_a_walkover_gives_no_points_and_a_resignation_gives_the_winner_40():
    assert Outcome(1, way=OutcomeType.WALKOVER).points == (0, 0)
    assert Outcome(1, (chica_on_points(12, 4),), OutcomeType.RESIGNED).points == (12, 40)


def test_qualifiers_are_compared_by_the_game_so_a_larger_group_or_a_walkover_gives_no_edge():
    rows = [
        TableRow(1, played=3, wins=3, scored=120, conceded=90),
        TableRow(2, played=2, wins=2, scored=80, conceded=56),
        TableRow(3, played=3, wins=3, scored=80, conceded=58, walkovers=1),
        TableRow(4, played=3, wins=2, scored=118, conceded=40),
    ]
    ranked = Ranker(lot=[1, 2, 3, 4]).rank_qualifiers(rows)
    assert [row.entrant for row in ranked.rows] == [2, 3, 1, 4]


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


def test_a_game_that_was_never_played_does_not_pick_the_champion_and_the_page_shows_why(db):
    tournament = TournamentDriver("Ana\nBeto\nCarla\nDarío", seats=2, format="round_robin")
    tournament.beat(1, 4, 34)
    tournament.insist("entrants/4/withdraw/")
    for winner, loser, points in ((1, 2, 20), (2, 3, 30), (3, 1, 36)):
        tournament.beat(winner, loser, points)
    assert tournament.state()["champion"] == 1
    for page in ("", "print/"):
        assert "Wins between them: " in tournament.read(page)
        assert "between them: Ana +16, Carla −6, Beto −10." in tournament.read(page)


def test_the_byes_after_the_groups_go_to_the_best_records(db):
    tournament = TournamentDriver(players(12), seats=2, format="groups")
    for game in tournament.state()["games"][:18]:
        tournament.score(game["id"], f"40-{30 - 10 * game['group']}")
    first, second, *semi_finals, _final = tournament.state()["games"][18:]
    assert [game["entrants"] for game in semi_finals] == [[3, None], [2, None]]
    assert 1 in first["entrants"] + second["entrants"]
    assert "Group winners" in tournament.read() and "+30" in tournament.read()


def test_a_qualifier_whose_group_ends_first_is_told_to_wait(db):
    tournament = TournamentDriver(players(9), seats=2, format="groups")
    winner = tournament.player(1)
    for game in tournament.state()["games"]:
        if game["group"] == 0:
            tournament.score(game["id"])
    assert "Your place depends on the games that are left" in tournament.read(by=winner)


@pytest.mark.parametrize("format", ["knockout", "round_robin", "groups"])
def test_both_sides_can_be_absent_in_every_format(db, format):
    tournament = TournamentDriver(format=format, third_place="on")
    assert (
        tournament.post("games/1/result/", tournament.player(1), both_absent="on").status_code
        == 403
    )
    assert "so both lose" in text_of(tournament.post("games/1/result/", both_absent="on"))
    tournament.play_all()
    state = tournament.state()
    assert (state["status"], state["games"][0]["winner"]) == ("finished", None)
    assert state["champion"] == (2 if format == "knockout" else 1)
    for page in ("", "games/1/", "games/3/", "entrants/2/", "champion/", "tv/", "print/", "log/"):
        assert "Copa Quito" in tournament.read(page, tournament.organiser)
    assert "both absent" in tournament.read("results.csv")


def test_a_final_that_nobody_came_to_has_no_champion_until_it_is_corrected(db):
    tournament = TournamentDriver(players(2), seats=2)
    tournament.post("games/1/result/", both_absent="on")
    assert tournament.state().items() >= {"status": "finished", "champion": None}.items()
    assert "trophy" not in tournament.read("champion/") + tournament.read("tv/")
    tournament.insist("games/1/reopen/")
    tournament.score(1)
    assert tournament.state()["champion"] == 1
