"""The job and the client, against a stand-in push service."""

import time
from concurrent.futures import wait
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.http import http_date

from game.notifications.models import NoticeType, PushMessage, PushSubscription
from game.notifications.push import client, keys
from game.notifications.push.jobs import SendPushJob
from game.notifications.services import notify, withdraw_notices
from tests.harness.factories import PlayerClient
from tests.harness.push_service import HANG, PushService
from tests.harness.server import free_port

from .helpers import CHALLENGE, challenge


def test_a_push_is_signed_with_the_key_of_the_page_and_lives_as_long_as_its_notice(
    ana, subscribe, deliver
):
    inbox = subscribe(ana)
    challenge(ana)
    deliver()
    deliver(minutes=1)
    (push,) = inbox.received
    assert push.message["body"] == CHALLENGE and push.headers["Urgency"] == "high"
    assert f'data-key="{push.key}"' in ana.read("/me/notifications/")
    assert 850 < int(push.headers["TTL"]) < 900


def test_each_service_gets_a_token_for_itself(ana, luis, service, subscribe, deliver, settings):
    with PushService() as other:
        settings.PUSH_ORIGINS = [service.origin, other.origin]
        inboxes = subscribe(ana), subscribe(luis, other.new_inbox())
        challenge(ana), challenge(luis)
        deliver()
    assert [each.wait().claims["aud"] for each in inboxes] == settings.PUSH_ORIGINS


@pytest.mark.parametrize(
    ("contact", "origin", "expected"),
    [
        ("ana@paz.example", "https://cuarenta.example", "mailto:ana@paz.example"),
        ("Ask Ana @ home", "https://cuarenta.example:8443", "https://cuarenta.example"),
        ("ana@localhost", "http://127.0.0.1:8000", client.NO_CONTACT),
        ("", "", client.NO_CONTACT),
    ],
)
def test_the_contact_is_one_that_apple_accepts(
    ana, subscribe, deliver, settings, contact, origin, expected
):
    inbox = subscribe(ana)
    settings.CONTACT, settings.PUBLIC_ORIGIN = contact, origin
    challenge(ana)
    deliver()
    assert inbox.wait().claims["sub"] == expected


def test_the_longest_text_fits(ana, subscribe, deliver):
    inbox = subscribe(ana)
    notify([ana.id], "cup", NoticeType.GAME_READY, "/", values={"title": "\1🂡" * 3000})
    deliver()
    assert inbox.texts[0].startswith("\1🂡")


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_deleted(ana, subscribe, deliver, status):
    subscribe(ana).replies = [(status,)]
    challenge(ana)
    deliver()
    assert not PushSubscription.objects.exists() and not PushMessage.objects.exists()


@pytest.mark.parametrize("is_a_date", [False, True])
def test_retry_after_holds_back_every_message_to_that_device(
    ana, luis, subscribe, deliver, is_a_date
):
    inbox, other = subscribe(ana), subscribe(luis)
    inbox.replies = [(429, {"Retry-After": http_date(time.time() + 120) if is_a_date else "120"})]
    challenge(ana)
    deliver()
    challenge(ana, topic="table:B"), challenge(luis)
    deliver(seconds=90)
    assert (len(inbox.received), len(other.received)) == (1, 1)
    deliver(seconds=31)
    assert len(inbox.received) == 3


@pytest.mark.parametrize(
    ("header", "seconds"), [("", 0), ("-5", 0), ("soon", 0), ("٣", 0), ("9" * 400, 24 * 3600)]
)
def test_a_strange_retry_after_does_no_harm(header, seconds):
    assert client.parse_retry_after(header) == seconds


@pytest.mark.parametrize("status", [429, 500, 503])
def test_a_failure_is_retried_ever_more_slowly_until_the_message_expires(
    ana, subscribe, deliver, status
):
    inbox = subscribe(ana)
    inbox.replies = [(status,)] * 100
    challenge(ana, lifetime=timedelta(minutes=3))
    for _ in range(30):
        deliver(seconds=10)
    lifetimes = [int(each.headers["TTL"]) for each in inbox.received]
    assert 5 <= len(lifetimes) <= 8 and lifetimes == sorted(set(lifetimes), reverse=True)
    assert lifetimes[-1] < 70 and not PushMessage.objects.exclude(due_at=None).exists()
    assert PushSubscription.objects.exists()


def test_a_retry_stops_when_it_succeeds_or_the_notice_is_withdrawn(ana, luis, subscribe, deliver):
    inboxes = subscribe(ana), subscribe(luis)
    for inbox, player in zip(inboxes, (ana, luis), strict=True):
        inbox.replies = [(502,)]
        challenge(player)
    deliver()
    withdraw_notices("table:A", [luis.id])
    deliver(minutes=1), deliver(minutes=1)
    assert [len(each.received) for each in inboxes] == [2, 1]


@pytest.mark.parametrize("status", [301, 307, 400, 403, 413])
def test_a_redirect_or_a_refusal_ends_the_message(ana, service, subscribe, deliver, status, caplog):
    inbox, elsewhere = subscribe(ana), service.new_inbox()
    inbox.replies = [(status, {"Location": elsewhere.form["endpoint"]})]
    challenge(ana)
    deliver(), deliver(minutes=2)
    assert (len(inbox.received), elsewhere.received) == (1, [])
    assert f"got {status}" in caplog.text and "token" not in caplog.text


def test_a_service_that_hangs_delays_no_other_message(ana, subscribe, job, clock):
    slow = [PlayerClient() for _ in range(30)]
    for player in slow:
        subscribe(player).replies = [HANG]
        challenge(player)
    inbox = subscribe(ana)
    challenge(ana)
    clock.let_pass(seconds=2)
    while job.step() == 0:
        pass
    assert inbox.wait().message["body"] == CHALLENGE
    assert sum(not each.reply.done() for each in job.in_flight.values()) >= len(slow)


def test_no_answer_in_time_is_retried(ana, subscribe, deliver, monkeypatch):
    inbox = subscribe(ana)
    inbox.replies = [HANG]
    challenge(ana)
    with monkeypatch.context() as patch:
        patch.setattr(client, "TIMEOUT_SECONDS", 0.3)
        deliver()
    inbox.wait()
    deliver(seconds=3)
    assert len(inbox.received) == 2 and PushMessage.objects.get().sent_at


def test_a_service_that_is_down_is_retried(ana, service, subscribe, deliver, settings):
    settings.PUSH_ORIGINS = [origin := f"http://127.0.0.1:{free_port()}"]
    subscribe(ana, endpoint=f"{origin}/push")
    challenge(ana)
    deliver()
    assert PushMessage.objects.filter(failures=1, due_at__isnull=False).exists()


def test_two_workers_send_it_once_and_one_takes_over_from_another_that_died(
    ana, subscribe, job, deliver, clock
):
    inbox, dying = subscribe(ana), SendPushJob()
    dying.client = job.client
    challenge(ana)
    clock.let_pass(seconds=2)
    dying.step()
    wait([each.reply for each in dying.in_flight.values()])
    deliver()
    assert len(inbox.received) == 1
    deliver(seconds=31)
    assert len(inbox.received) == 2


def test_queueing_takes_as_many_queries_for_many_players_as_for_one(db, subscribe):
    players, counts = [PlayerClient() for _ in range(12)], []
    for player in players:
        subscribe(player)
    for some in (players[:1], players[1:]):
        with CaptureQueriesContext(connection) as queries:
            notify([each.id for each in some], "table:A", NoticeType.TABLE_READY, "/")
        counts.append(len(queries))
    assert counts == [4, 4] and PushMessage.objects.count() == 12


def test_the_public_key_is_a_point_that_a_browser_takes():
    assert keys.clean_p256dh(keys.get_public_key()) == keys.get_public_key()
