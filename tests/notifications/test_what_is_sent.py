"""Which events ring a phone, and what stops them."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from game.circles.models import Member
from game.circles.reminders import CircleReminderJob
from game.daily.reminders import DailyReminderJob
from game.notifications.models import NoticeType, PushMessage, PushSettings
from game.notifications.services import notify
from game.pages.cleanup import CleanupJob
from game.players import permissions
from tests.daily.helpers import begin, circle_of, end, member_key
from tests.harness.factories import PlayerClient, code_in, deal, goes_away
from tests.tournaments.driver import TournamentDriver

from .helpers import CHALLENGE, READY, challenge, choose, leads_to

HTMX = {"HX-Request": "true"}
# A Saturday. It is 13:00 in Quito, and 19:00 in Madrid on the eve of summer time.
SATURDAY = datetime(2027, 3, 27, 18, tzinfo=UTC)


def run(job):
    while job.step() < 1:
        pass


def test_a_challenge_rings_once_however_often_it_is_made(ana, luis, subscribe, deliver):
    inbox, played = subscribe(ana), end(deal(ana, luis), (40, 2))
    for _ in range(5):
        room = code_in(luis.post(f"/t/{played}/challenge/", {"seat": 0}).url)
        deliver(seconds=10)
        luis.post(f"/t/{room}/leave/")
    assert inbox.texts == [CHALLENGE]


def test_a_circle_is_told_in_each_language_and_without_its_link(
    ana, luis, rosa, subscribe, deliver
):
    circle = circle_of(ana, luis, rosa, title="la familia")
    own, english, spanish = subscribe(ana), subscribe(luis), subscribe(rosa)
    rosa.post("/settings/", {"language": "es"})
    code = code_in(ana.post(f"{circle}table/").url)
    deliver()
    assert (own.texts, english.texts) == ([], ["Ana has opened the table of la familia."])
    assert spanish.texts == ["Ana abrió la mesa de la familia."]
    push = english.wait()
    everything = json.dumps([push.message, push.headers])
    assert circle.split("/")[2] not in everything and code not in everything
    assert push.headers["Topic"] != spanish.wait().headers["Topic"]
    assert leads_to(luis, push) == f"{circle}table/"
    assert leads_to(rosa, push) == leads_to(PlayerClient(), push) == "/"


def test_without_a_chosen_language_it_is_that_of_the_browser(db, subscribe, deliver):
    inbox = subscribe(rosa := PlayerClient(headers={"Accept-Language": "es-EC"}))
    challenge(rosa)
    deliver()
    assert inbox.texts == ["Luis te desafía a una partida."]


def test_a_muted_circle_still_shows_on_the_page(ana, luis, rosa, subscribe, deliver):
    muted, inbox = circle_of(ana, luis), subscribe(luis)
    choose(luis, muted=[member_key(luis), member_key(ana), "x"])
    other = circle_of(rosa, luis, title="Oficina")
    ana.post(f"{muted}table/"), rosa.post(f"{other}table/")
    deliver()
    assert inbox.texts == ["Rosa has opened the table of Oficina."] and "Primos" in luis.told()
    assert Member.objects.get(muted=True).player_id == luis.id


def test_a_member_who_has_just_been_removed_is_not_told(ana, luis, subscribe, deliver):
    circle, inbox = circle_of(ana, luis), subscribe(luis)
    ana.post(f"{circle}table/")
    ana.post(f"{circle}remove/", {"member": member_key(luis)})
    deliver()
    assert inbox.texts == []


def test_a_weekly_time_is_announced_once_a_week_by_its_own_clock(
    ana, luis, subscribe, deliver, clock
):
    circle, inbox, job = circle_of(ana, luis), subscribe(luis), CircleReminderJob()
    form = {"weekday": 5, "time": "19:00", "zone": "Europe/Madrid"}

    def count_at(minutes, weeks=0):
        clock.go_to(SATURDAY + timedelta(minutes=minutes, weeks=weeks))
        ana.post(f"{circle}table/settings/", form)
        run(job)
        deliver()
        return len(inbox.received)

    assert [count_at(minutes) for minutes in (-16, -15, -10, 5)] == [0, 1, 1, 1]
    assert [count_at(minutes, weeks=1) for minutes in (-76, -75, -15)] == [1, 2, 2]
    assert count_at(-59, weeks=2) == 2, "the site was down until it had begun"
    assert inbox.texts[0] == "Primos: the weekly game starts within 15 minutes."


def test_the_open_table_replaces_the_reminder_and_a_new_time_withdraws_it(
    ana, luis, subscribe, deliver, clock
):
    circle, inbox = circle_of(ana, luis), subscribe(luis)
    clock.go_to(SATURDAY - timedelta(minutes=10))
    ana.post(f"{circle}table/settings/", {"weekday": 5, "time": "13:00"})
    run(CircleReminderJob())
    deliver()
    ana.post(f"{circle}table/")
    deliver()
    assert len({each.headers["Topic"] for each in inbox.received}) == 1 < len(inbox.received)
    assert inbox.wait(2).message["tag"] == inbox.wait(1).message["tag"]
    assert "weekly" in luis.told() and "weekly" not in ana.told()
    ana.post(f"{circle}table/settings/", {"weekday": 5, "time": "20:00"})
    assert "weekly" not in luis.told()


def test_a_tournament_tells_of_the_draw_a_score_and_the_next_game(db, subscribe, deliver):
    cup = TournamentDriver(drawn=False)
    player, rival = cup.player(1), cup.player(4)
    inbox = subscribe(player)
    cup.post("start/", in_order="on")
    deliver()
    cup.score(1, by=rival)
    deliver()
    cup.score(1, by=player), cup.score(2)
    deliver()
    assert [text.removeprefix("Copa Quito: ") for text in inbox.texts] == [
        "the draw has been made.",
        "your rivals have sent a score for you to confirm.",
        "your next game is ready.",
    ]
    assert PushMessage.objects.get(type=NoticeType.SCORE_TO_CONFIRM).sender == rival.id


def test_a_block_stops_an_organisers_draws(db, subscribe, deliver):
    cup = TournamentDriver(drawn=False)
    player, other = cup.player(1), cup.player(2)
    inboxes = subscribe(player), subscribe(other)
    permissions.block(player.id, cup.organiser.id, "")
    cup.post("start/", in_order="on")
    deliver()
    assert [len(each.received) for each in inboxes] == [0, 1]


def test_the_daily_reminder_comes_at_the_chosen_hour_to_those_who_have_not_played(
    ana, luis, rosa, pepe, subscribe, deliver, clock
):
    inboxes = [subscribe(each) for each in (ana, luis, rosa, pepe)]
    clock.go_to(SATURDAY - timedelta(minutes=1))
    for player in (ana, luis, rosa):
        choose(player, daily_hour=19, zone="Europe/Madrid")
    begin(luis)
    run(DailyReminderJob())
    assert not PushMessage.objects.exists()
    clock.let_pass(minutes=1)
    run(DailyReminderJob()), run(DailyReminderJob())
    begin(rosa)
    deliver()
    assert [each.texts for each in inboxes] == [["Today’s deal is waiting for you."], [], [], []]
    assert PushSettings.objects.get(player=ana.id).daily_due_at == SATURDAY + timedelta(hours=23)
    clock.let_pass(hours=30)
    run(DailyReminderJob())
    deliver()
    assert len(inboxes[0].received) == 1, "the site was down at that hour"


@pytest.mark.parametrize(("query", "texts"), [("?seen=1", []), ("", [CHALLENGE])])
def test_a_page_in_sight_takes_the_place_of_the_push(ana, subscribe, deliver, job, query, texts):
    inbox = subscribe(ana)
    challenge(ana, lifetime=timedelta(hours=1))
    ana.get(f"/notices/{query}", headers=HTMX)
    deliver()
    assert inbox.texts == texts


def test_only_the_latest_notice_is_sent_and_only_while_it_lasts(ana, subscribe, deliver):
    inbox = subscribe(ana)
    challenge(ana), challenge(ana, topic="table:B"), challenge(ana, topic="table:C")
    notify([ana.id], "table:A", NoticeType.TABLE_READY, "/t/A/", lifetime=timedelta(hours=1))
    notify([ana.id], "table:B", NoticeType.TABLE_CLOSED, "/", lifetime=timedelta(hours=1))
    deliver(minutes=16)
    assert inbox.texts == [READY]


def test_a_kind_that_is_off_is_not_sent(ana, subscribe, deliver):
    inbox = subscribe(ana)
    choose(ana, without=["challenge"])
    challenge(ana)
    notify([ana.id], "table:B", NoticeType.TABLE_READY, "/t/B/")
    deliver()
    assert inbox.texts == [READY] and CHALLENGE in ana.told()


@pytest.mark.parametrize(
    ("zone", "start", "until", "count"),
    [("Europe/Madrid", 19, 7, 0), ("", 19, 7, 1), ("", 22, 14, 0), ("", 8, 13, 1), ("", 0, 14, 0)],
)
def test_quiet_hours_are_in_the_players_zone(
    ana, subscribe, deliver, clock, zone, start, until, count
):
    inbox = subscribe(ana)
    choose(ana, zone=zone, quiet_from=start, quiet_until=until)
    clock.go_to(SATURDAY)
    challenge(ana)
    deliver()
    assert len(inbox.received) == count


@pytest.mark.parametrize(
    ("form", "error"),
    [
        ({"quiet_from": 22}, "two different hours"),
        ({"quiet_from": 0, "quiet_until": 0}, "two different hours"),
        ({"quiet_from": 22, "quiet_until": 7, "daily_hour": 0}, "in your quiet hours"),
        ({"daily_hour": 24}, "must be one of these"),
        ({"zone": "../etc"}, "time zone is not known"),
        ({"kinds": "cards"}, "valid choice"),
    ],
)
def test_settings_that_make_no_sense_are_explained(ana, form, error):
    answer = choose(ana, **form)
    assert answer.status_code == 400 and error in answer.text
    assert not PushSettings.objects.exists()


@pytest.mark.parametrize("by_the_reader", [True, False])
def test_a_block_stops_even_what_is_queued(ana, luis, subscribe, deliver, by_the_reader):
    inbox, code = subscribe(ana), ana.invite()
    goes_away(ana)
    luis.join(code)
    permissions.block(*(ana.id, luis.id)[:: 1 if by_the_reader else -1], "")
    deliver()
    assert inbox.texts == [] and PushMessage.objects.exists()


def test_one_sender_is_limited_by_the_hour_and_the_day_and_others_still_ring(
    ana, luis, rosa, subscribe, deliver
):
    inbox, counts = subscribe(ana), []
    for hour in range(5):
        for number in range(6):
            challenge(ana, luis, f"table:{hour}{number}")
            deliver(minutes=3)
        deliver(hours=1)
        counts.append(len(inbox.received))
    challenge(ana, rosa)
    deliver()
    assert [*counts, len(inbox.received)] == [4, 8, 12, 12, 12, 13]


def test_many_senders_together_are_limited_too(ana, subscribe, deliver):
    inbox = subscribe(ana)
    for number in range(25):
        challenge(ana, PlayerClient(), f"table:{number}")
    deliver()
    assert len(inbox.received) == 20


def test_saving_with_no_device_says_what_is_left_to_do(ana, subscribe):
    assert "Saved. Now turn notifications on" in ana.read(choose(ana, daily_hour=19).url)
    subscribe(ana)
    assert "Saved, for all your devices." in ana.read(choose(ana).url)


def test_a_tap_leads_to_the_page_for_a_week(ana, subscribe, deliver, clock):
    inbox = subscribe(ana)
    notify([ana.id], "daily", NoticeType.DAILY_REMINDER, "/daily/")
    deliver()
    for days, path in ((6, "/daily/"), (2, "/")):
        clock.let_pass(days=days)
        CleanupJob().step()
        assert leads_to(ana, inbox.wait()) == path
