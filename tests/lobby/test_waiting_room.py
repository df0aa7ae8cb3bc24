from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.db import connection

from game.tables.jobs.turns import act
from game.tables.models import Match
from tests.harness.factories import (
    PlayerClient,
    advance,
    code_in,
    deal,
    goes_away,
    let_time_pass,
    table,
)


def names(code):
    return [occupant.name or occupant.level for occupant in table(code).occupants]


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


def test_whoever_leaves_just_as_the_match_begins_is_taken_to_it_and_told(ana, luis):
    luis.join(code := ana.invite())
    response = ana.post(f"/t/{code}/leave/", follow=True)
    assert "had already begun" in response.text
    assert 'data-seat="0"' in response.text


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
    goes_away(ana)
    act(Match.objects.get())
    assert table(code).host == 0
    let_time_pass(code, timedelta(minutes=1))
    act(Match.objects.get())
    assert table(code).host == 1


def test_of_those_who_race_for_the_last_seat_one_gets_it(transactional_db):
    code = PlayerClient("Ana").invite()

    def race(name):
        try:
            return PlayerClient(name).join(code)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(race, ["Luis", "Rosa", "Pepe", "Lola"]))
    assert sorted("took the last seat" in answer for answer in answers) == [False, True, True, True]


def test_two_seats_wait_for_a_host_who_is_away_and_call_them(ana, luis):
    code = ana.invite(clock=15)
    goes_away(ana)
    assert "Waiting for: Ana" in luis.join(code)
    assert "waits for you" in ana.told()
    ana.get(f"/t/{code}/?hidden=1")
    assert table(code).status == "waiting"
    ana.page(code)
    assert table(code).status != "waiting"
    assert "waits for you" not in ana.told()


def test_four_seats_start_only_when_all_are_there_and_as_they_were_seated(ana, luis, rosa):
    code = ana.invite(seats=4)
    luis.join(code)
    goes_away(luis)
    assert "Waiting for: Luis" in ana.act(code, "start")
    ana.act(code, "fill", seat=2)
    rosa.join(code)
    luis.page(code)
    assert table(code).status == "waiting"
    ana.act(code, "start")
    assert table(code).status != "waiting"


def test_an_action_on_a_seat_is_refused_if_someone_else_has_it(ana, luis, rosa):
    code = ana.invite(seats=4)
    luis.join(code)
    assert "had just changed" in ana.act(code, "fill", seat=1, level=3, was="free")
    rosa.join(code)
    tags = [occupant.tag for occupant in table(code).occupants]
    assert f'name="was" value="{tags[1]}"' in ana.page(code)
    for _ in range(2):
        ana.act(code, "swap", seat=1, to=2, was=tags[1], to_was=tags[2])
    assert names(code) == ["Ana", "Rosa", "Luis", None]


def test_someone_removed_is_told_and_cannot_sit_back_down(ana, luis, rosa):
    code = ana.invite(seats=4, public="on")
    luis.join(code)
    rosa.join(code)
    assert "The host removed Luis" in ana.act(code, "fill", seat=1)
    assert code not in luis.read("/tables/")
    assert "invites you to play Cuarenta</h2>" not in luis.page(code)
    assert "removed you" in luis.told()
    assert "removed you" in luis.join(code)
    rosa.post(f"/t/{code}/leave/")
    assert "Rosa left the table" in ana.page(code)
    assert code in rosa.read("/tables/")
    ana.act(code, "publish", public="off")
    rosa.join(code)
    assert names(code) == ["Ana", "Rosa", None, None]
    ana.act(code, "start")
    assert "cannot be asked for" in luis.act(code, "ask", seat=2, name="Luis")


def test_a_challenge_tells_the_friend_and_seats_nobody_else(ana, luis, rosa):
    played = advance(deal(ana, luis, clock=60)).code
    assert f'action="/t/{played}/challenge/"' in ana.read("/friends/")
    assert rosa.post(f"/t/{played}/challenge/", {"seat": 1}).status_code == 403
    (url,) = {
        who.post(f"/t/{played}/challenge/", {"seat": n}).url
        for who, n in [(ana, 1)] * 2 + [(luis, 0)]
    }
    assert (names(code_in(url)), table(code_in(url)).clock) == (["Ana", None], 60)
    assert "Ana challenges you" in luis.told()
    luis.join(code_in(url))
    assert "challenges" not in luis.told()


def test_the_waiting_room_is_told_the_opening_deal(ana):
    assert '"kind":"Dealt"' in ana.act(ana.invite(), "start", since=0)


def test_a_message_stands_above_a_waiting_room_and_not_over_it(ana, luis):
    code = ana.invite()
    luis.post(f"/t/{code}/start/")
    above, room = luis.page(code).split('class="cloth"')
    assert (above.count('class="notice'), room.count('<p class="notice')) == (1, 0)
