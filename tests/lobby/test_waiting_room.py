from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.db import connection

from game.tables.jobs.turns import act
from game.tables.models import Match
from game.tables.services import erasing
from tests.harness.cast import Guest, advance, code_in, deal, let_time_pass, table


def names(code):
    return [sitter.name or sitter.level for sitter in table(code).sitters]


def test_people_choose_partners_and_the_host_arranges_the_rest(ana, luis, rosa):
    code = ana.invite(seats=4)
    luis.join(code)
    rosa.join(code)
    assert "Only the host" in luis.act(code, "swap", seat=1, to=2)
    luis.act(code, "swap", seat=1, to=3)
    ana.act(code, "swap", seat=0, to=3)
    ana.act(code, "fill", seat=1, level=7)
    assert (names(code), table(code).host) == (["Luis", 7, "Rosa", "Ana"], 3)
    ana.act(code, "fill", seat=2)
    ana.act(code, "start")
    assert names(code) == ["Luis", 7, 4, "Ana"]
    assert table(code).status != "waiting"


def test_someone_else_becomes_host_and_the_last_to_leave_closes_the_table(ana, luis):
    code = ana.invite(seats=4)
    luis.join(code)
    ana.post(f"/t/{code}/leave/")
    assert table(code).host == 1
    luis.post(f"/t/{code}/leave/")
    assert not Match.objects.exists()


def test_a_host_who_stays_away_is_replaced(ana, luis):
    code = ana.invite(seats=4)
    luis.join(code)
    luis.page(code)
    act(Match.objects.get())
    assert table(code).host == 0
    let_time_pass(code, timedelta(minutes=1))
    act(Match.objects.get())
    assert table(code).host == 1


def test_of_those_who_race_for_the_last_seat_one_gets_it(transactional_db):
    code = Guest("Ana").invite()

    def race(name):
        try:
            return Guest(name).join(code)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(race, ["Luis", "Rosa", "Pepe", "Lola"]))
    assert sorted("took the last seat" in answer for answer in answers) == [False, True, True, True]


def test_a_rematch_takes_one_tap_each_and_keeps_the_tally(ana, luis):
    code = deal(ana, luis, clock=60)
    winner = advance(code).winner
    again = code_in(ana.post(f"/t/{code}/rematch/", follow=True).redirect_chain[0][0])
    assert table(again).status == "waiting"
    assert "Join the rematch" in luis.page(code)
    luis.post(f"/t/{code}/rematch/", follow=True)
    after = table(again)
    assert after.status != "waiting"
    assert (names(again), after.clock, after.tally[winner]) == (["Ana", "Luis"], 60, 1)


def test_a_rematch_from_an_old_page_goes_on_with_the_series(ana, luis):
    first = deal(ana, luis, public=True)
    ana.act(first, "resign")
    for person in (ana, luis):
        second = code_in(person.post(f"/t/{first}/rematch/", follow=True).redirect_chain[0][0])
    ana.act(second, "resign")
    erasing.forget_some(luis.id)
    third = table(code_in(ana.post(f"/t/{first}/rematch/").url))
    assert (sum(third.tally), third.public, third.sitters[1].level) == (2, True, 4)


def test_the_waiting_room_is_told_the_opening_deal(ana):
    assert '"kind":"Dealt"' in ana.act(ana.invite(), "start", since=0)
