"""Nobody can hold the table hostage, and nobody loses by a phone call."""

from datetime import timedelta

from game.rules import seat_view
from game.tables import timing
from game.tables.jobs import pools
from game.tables.jobs.turns import act, think
from game.tables.models import Match
from game.tables.services import presence
from tests.daily.helpers import words
from tests.harness.factories import (
    advance,
    deal,
    goes_away,
    let_time_pass,
    offered_moves,
    run_due,
    seated,
    shown_cards,
    table,
)

MINUTE = timedelta(minutes=1)


def test_a_stalling_player_gets_a_stand_in_only_after_a_while(ana, luis):
    code = seated(ana, luis)
    assert "a little more time" in luis.act(code, "stand-in")
    let_time_pass(code, MINUTE)
    luis.act(code, "stand-in")
    assert run_due(code).ply == 1
    assert "Take my seat back" in ana.page(code)
    ana.act(code, "take-back")
    advance(code, 1)
    assert run_due(code).ply == 2


def test_a_player_who_was_away_gets_the_seat_back_on_return(ana, luis):
    code = seated(ana, luis)
    goes_away(ana)
    assert ">away<" in luis.page(code)
    let_time_pass(code, timedelta(seconds=6))
    luis.act(code, "stand-in")
    thinking_since = Match.objects.get(code=code)
    assert offered_moves(ana.page(code))
    act(thinking_since)
    assert (table(code).ply, table(code).occupants[0].covered) == (0, False)


def test_a_bot_plays_the_one_turn_that_runs_out(ana, luis):
    code = seated(ana, luis, clock=30)
    assert run_due(code).ply == 0
    let_time_pass(code, MINUTE)
    after = run_due(code)
    assert (after.ply, after.occupants[0].covered) == (1, False)
    assert run_due(code).ply == 1


def test_the_clock_stands_still_while_nobody_is_there(ana, luis):
    code = seated(ana, luis, clock=30)
    goes_away(ana)
    goes_away(luis)
    let_time_pass(code, MINUTE)
    luis.page(code)
    assert run_due(code).ply == 0


def test_time_without_a_server_counts_against_no_one(ana, luis):
    code = seated(ana, luis, clock=30)
    let_time_pass(code, MINUTE)
    presence.forgive_downtime()
    assert run_due(code).ply == 0
    assert "a little more time" in luis.act(code, "stand-in")


def test_one_partner_cannot_resign_for_both(ana, luis, rosa, pepe):
    code = seated(ana, luis, rosa, pepe)
    ana.act(code, "resign")
    assert (table(code).winner, table(code).occupants[0].covered) == (None, True)
    rosa.act(code, "resign")
    assert table(code).winner == 1


def test_a_bot_whose_search_fails_still_plays_and_the_failure_is_logged(ana, monkeypatch, caplog):
    view = seat_view(table(deal(ana, 7)).snapshot.state, 0)
    monkeypatch.setattr(pools.TURNS, "run", lambda *args: 1 / 0)
    assert think(view, 7) in [play.move for play in view.legal_plays()]
    assert "ZeroDivisionError" in caplog.text


def test_resigning_does_not_lose_the_match_for_a_partner_on_a_phone_call(ana, luis, rosa, pepe):
    code = seated(ana, luis, rosa, pepe)
    let_time_pass(code, MINUTE)
    luis.act(code, "stand-in")
    goes_away(ana)
    rosa.act(code, "resign")
    goes_away(rosa)
    rosa.page(code)
    assert (table(code).winner, table(code).occupants[2].covered) == (None, True)


def test_someone_who_is_there_has_the_whole_clock(ana, luis):
    code = seated(ana, luis, clock=120)
    let_time_pass(code, timedelta(seconds=119))
    assert "Let a bot play" not in luis.page(code)
    assert "a little more time" in luis.act(code, "stand-in")
    assert run_due(code).ply == 0


def test_each_stall_halves_the_patience(ana, luis):
    code = seated(ana, luis)
    for seconds in (30, 15, 7, 7):
        let_time_pass(code, timedelta(seconds=seconds - 2))
        assert "a little more time" in luis.act(code, "stand-in")
        let_time_pass(code, timedelta(seconds=2))
        assert "A bot plays for Ana" in luis.act(code, "stand-in")
        ana.act(code, "take-back")


def test_two_turns_running_that_run_out_bring_a_stand_in_and_a_shorter_clock(ana, luis):
    code = seated(ana, luis, clock=30)
    for _ in range(2):
        let_time_pass(code, MINUTE)
        run_due(code)
        advance(code, 1)
    assert "you have 15 seconds a turn" in ana.page(code)
    assert 'data-most="15"' in ana.act(code, "take-back")


def test_a_turn_that_ran_out_is_never_told_as_the_players_own(ana, luis):
    code = seated(ana, luis, clock=30)
    let_time_pass(code, MINUTE)
    run_due(code)
    for _ in range(2):
        assert "Your time ran out. The stand-in lays" in ana.page(code)
        assert "Ana’s time ran out. The stand-in lays" in luis.page(code)
        assert "You lay" not in ana.page(code)
        Match.objects.update(snapshot="")
    luis.act(code, "resign")
    for page in ("log/", "replay/", "replay/?after=1"):
        assert "Your time ran out. The stand-in lays" in ana.read(f"/t/{code}/{page}")
    assert "your time ran out" in ana.read("/me/")


def test_reading_the_count_is_not_on_the_clock(ana, luis):
    code = seated(ana, luis, clock=15)
    now = advance(code, 40)
    allowed = timedelta(seconds=15) + timing.CLOCK_GRACE
    assert timing.get_due_time(now) - now.turn_started_at == allowed + timing.COUNT_READING_TIME
    later = advance(code, 2)
    assert timing.get_due_time(later) - later.turn_started_at == allowed


def test_leaving_a_partner_is_told_is_final_and_is_a_loss(ana, luis, rosa, pepe):
    code = seated(ana, luis, rosa, pepe)
    mesa = set(table(code).snapshot.state.mesa)
    assert shown_cards(ana.act(code, "resign")) == mesa
    assert "Ana left the match" in rosa.page(code)
    assert code not in ana.read("/") + ana.read("/me/")
    assert "do not have a seat" in ana.act(code, "take-back")
    luis.act(code, "resign")
    pepe.act(code, "resign")
    assert "Won 0–0" in words(rosa.read("/me/"))
    assert "you left · someone left Lost" in words(ana.read("/me/"))
    assert "We win" not in ana.page(code)
    for page in ("log/", "replay/"):
        assert "Ana left the match" in rosa.read(f"/t/{code}/{page}")


def test_resigning_ends_the_match_if_the_partner_has_gone_too(ana, luis, rosa, pepe):
    code = seated(ana, luis, rosa, pepe)
    goes_away(rosa)
    let_time_pass(code, 2 * MINUTE)
    ana.act(code, "resign")
    assert table(code).winner == 1


def test_a_call_for_a_stand_in_names_whom_it_meant(ana, luis, rosa, pepe):
    code = seated(ana, luis, rosa, pepe)
    advance(code, 1)
    let_time_pass(code, MINUTE)
    assert "moved on" in pepe.act(code, "stand-in", seat=0)
    assert not any(occupant.covered for occupant in table(code).occupants)
