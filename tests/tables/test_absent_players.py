"""Nobody can hold the table hostage, and nobody loses by a phone call."""

from datetime import timedelta

from django.utils import timezone

from game.rules import seat_view
from game.tables.jobs import pools
from game.tables.jobs.turns import act, think
from game.tables.models import Match, Presence
from game.tables.services import presence
from tests.harness.cast import advance, deal, let_time_pass, offered_moves, table

MINUTE = timedelta(minutes=1)


def seated(*people, **options):
    code = deal(*people, **options)
    for person in people:
        person.page(code)
    return code


def goes_away(person):
    Presence.objects.filter(guest=person.id).update(expires_at=timezone.now())
    presence.sweep()


def run_due(code):
    for match in Match.objects.filter(code=code, due_at__lte=timezone.now()):
        act(match)
    return table(code)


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
    assert (table(code).ply, table(code).sitters[0].covered) == (0, False)


def test_a_bot_plays_the_one_turn_that_runs_out(ana, luis):
    code = seated(ana, luis, clock=30)
    assert run_due(code).ply == 0
    let_time_pass(code, MINUTE)
    after = run_due(code)
    assert (after.ply, after.sitters[0].covered) == (1, False)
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
    assert (table(code).winner, table(code).sitters[0].covered) == (None, True)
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
    rosa.act(code, "resign")
    goes_away(rosa)
    rosa.page(code)
    assert (table(code).winner, table(code).sitters[2].covered) == (None, True)
