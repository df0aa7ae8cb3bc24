"""Nobody has to watch a waiting room."""

import pytest

from tests.daily.helpers import circle_of, end
from tests.harness.factories import code_in, deal, goes_away

from .helpers import READY, leads_to


@pytest.mark.parametrize(("seats", "text"), [(2, READY), (4, "Luis has come to your table.")])
def test_a_host_who_is_away_is_told_when_a_friend_comes(ana, luis, subscribe, deliver, seats, text):
    inbox, own, code = subscribe(ana), subscribe(luis), ana.invite(seats=seats)
    goes_away(ana)
    luis.join(code)
    deliver()
    assert (inbox.texts, own.texts) == ([text], [])
    assert leads_to(ana, inbox.wait()) == f"/t/{code}/"


@pytest.mark.parametrize("seats", [2, 4])
def test_nobody_is_told_of_a_friend_who_has_left_again(ana, luis, subscribe, deliver, seats):
    inbox, code = subscribe(ana), ana.invite(seats=seats)
    goes_away(ana)
    luis.join(code)
    luis.post(f"/t/{code}/leave/")
    deliver()
    assert inbox.texts == [] and "<p>" not in ana.told()


def test_two_who_miss_each_other_are_each_told_when_the_other_comes(ana, luis, subscribe, deliver):
    inboxes, code, counts = (subscribe(ana), subscribe(luis)), ana.invite(), []
    goes_away(ana)
    luis.join(code)
    for leaves, comes in ((luis, ana), (ana, luis)):
        deliver(minutes=3)
        goes_away(leaves)
        deliver(minutes=3)
        comes.page(code)
        deliver()
        counts.append([each.texts.count(READY) for each in inboxes])
        assert READY in leaves.told() and READY not in comes.told()
    assert counts == [[1, 1], [2, 1]]


def test_whoever_has_been_told_is_not_told_again_as_each_of_the_others_comes(
    ana, luis, rosa, subscribe, deliver
):
    inbox, code = subscribe(rosa), ana.invite(seats=4)
    luis.join(code), rosa.join(code)
    goes_away(luis), goes_away(rosa)
    ana.act(code, "start")
    deliver()
    luis.page(code)
    deliver()
    assert inbox.texts == [READY]


def test_whoever_opened_the_circles_table_is_told_even_after_losing_the_seat(
    ana, luis, subscribe, deliver, clock
):
    circle, inbox = circle_of(ana, luis), subscribe(ana)
    ana.post(f"{circle}table/")
    goes_away(ana)
    clock.let_pass(minutes=11)
    luis.post(f"{circle}table/")
    deliver()
    assert inbox.texts == ["Luis has opened the table of Primos."]


def test_a_host_who_watches_the_room_is_not_told(ana, luis, subscribe, deliver):
    inbox, code = subscribe(ana), ana.invite(seats=4)
    ana.page(code)
    luis.join(code)
    deliver()
    assert inbox.texts == []


def test_a_late_tap_says_that_the_table_has_closed(ana, luis, subscribe, deliver):
    inbox, played = subscribe(ana), end(deal(ana, luis), (40, 2))
    room = code_in(luis.post(f"/t/{played}/challenge/", {"seat": 0}).url)
    deliver()
    luis.post(f"/t/{room}/leave/")
    answer = ana.get(inbox.wait().message["url"], follow=True)
    assert answer.status_code == 200 and "This table has closed." in answer.text
