"""What may be subscribed, and whose subscription it is as people sign in and out."""

import json
import re

import pytest
from django.test import Client

from game.notifications.models import PushMessage, PushSettings, PushSubscription
from game.notifications.push import endpoints
from game.notifications.push.subscriptions import MAX_SUBSCRIPTIONS
from game.players import player_data
from game.players.models import Device, Player
from tests.harness.factories import deal
from tests.harness.push_service import PushService, encode
from tests.players.helpers import data_of, delete, link_of, matches_of, sign_in, sign_up, signed_in

from .helpers import challenge, choose

HTMX = {"HX-Request": "true"}


@pytest.fixture
def rings(deliver):
    """Whether a new notice for the player reaches the inbox."""

    def rings(player, inbox):
        before = len(inbox.received)
        challenge(player)
        deliver(minutes=1)
        deliver(hours=1)
        return len(inbox.received) - before == 1

    return rings


# These lists are only compared as text. Nothing is stored or sent.
@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/a-b:APA91_c",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAA",
        "https://web.push.apple.com/QGuQ-y_x",
        "https://wns2-bl2p.notify.windows.com/w/?token=BQYAAA%2b%3d",
    ],
)
def test_the_services_of_the_browsers_are_allowed(endpoint):
    assert endpoints.is_allowed(endpoint)
    assert not endpoints.is_allowed(endpoint.replace("https", "http"))


@pytest.mark.parametrize(
    "endpoint",
    [
        "",
        "https://push.example/a",
        "https://fcm.googleapis.com.push.example/a",
        "https://fcm.googleapis.com@push.example/a",
        "https://fcm.googleapis.com:443@push.example/a",
        "https://push.example\\@fcm.googleapis.com/a",
        "https://push.example#.push.apple.com/a",
        "https://push.example/.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com/a\r\nHost: push.example",
        "https://fcm.googleapis.com/a\n",
        "https://ｆcm.googleapis.com/a",
        "https://own.example.push.example/a",
        "https://own.example:8443/a",
        "http://own.example/a",
    ],
)
def test_no_other_url_is_allowed(settings, endpoint):
    settings.PUSH_ORIGINS = ["https://own.example"]
    assert endpoints.is_allowed("https://own.example/a") and not endpoints.is_allowed(endpoint)


def test_an_origin_that_is_not_listed_gets_400_and_no_connection(ana, service, deliver):
    with PushService() as unlisted:
        assert ana.post("/push/subscribe/", unlisted.new_inbox().form).status_code == 400
        assert ana.post("/push/test/").status_code == 409
        deliver()
    assert unlisted.connections == 0 and not Player.objects.exists()


def test_an_origin_that_is_no_longer_listed_gets_nothing(ana, service, subscribe, rings, settings):
    inbox, settings.PUSH_ORIGINS = subscribe(ana), []
    assert not rings(ana, inbox) and service.connections == 0


@pytest.mark.parametrize(
    "wrong",
    [
        {"p256dh": ""},
        {"p256dh": encode(b"\4" + b"\1" * 64)},
        {"p256dh": "ñ" * 87},
        {"auth": encode(b"short")},
        {"auth": "!" * 22},
    ],
)
def test_a_key_that_cannot_be_used_gets_400(ana, service, wrong):
    answer = ana.post("/push/subscribe/", service.new_inbox().form | wrong)
    assert answer.status_code == 400 and f"not valid: {next(iter(wrong))}" in answer.text


def test_a_long_endpoint_and_a_missing_csrf_token_are_refused(ana, service):
    form = service.new_inbox().form
    assert Client(enforce_csrf_checks=True).post("/push/subscribe/", form).status_code == 403
    form["endpoint"] += "a" * endpoints.MAX_LENGTH
    assert ana.post("/push/subscribe/", form).status_code == 400


def test_subscribing_makes_a_player_in_their_own_zone_and_a_device_has_one_subscription(
    db, subscribe, deliver
):
    visitor = Client()
    first, second = subscribe(visitor, zone="Europe/Madrid"), subscribe(visitor, zone="Asia/Tokyo")
    visitor.post("/push/test/")
    deliver()
    assert (len(first.received), len(second.received)) == (0, 1)
    assert Player.objects.count() == 1 and PushSettings.objects.get().zone == "Europe/Madrid"


def test_a_test_goes_to_this_device_alone_even_in_sight_and_in_quiet_hours(
    ana, subscribe, deliver, clock
):
    sign_up(ana)
    phone, laptop = subscribe(ana), subscribe(signed_in())
    hour = clock.now().hour
    choose(ana, quiet_from=hour, quiet_until=(hour + 2) % 24, zone="UTC")
    assert "on its way" in ana.post("/push/test/", follow=True).text
    ana.get("/notices/?seen=1", headers=HTMX)
    deliver()
    assert phone.texts == ["This is a test. Notifications work on this device."]
    assert laptop.texts == []


def test_tests_are_limited(ana, subscribe, settings):
    subscribe(ana)
    settings.RATE_LIMITS = True
    assert [ana.post("/push/test/").status_code for _ in range(11)] == [302] * 10 + [429]


def test_the_devices_of_a_player_are_limited_also_by_a_merge(ana, luis, service, subscribe):
    subscribe(luis)
    sign_up(ana)
    for _ in range(MAX_SUBSCRIPTIONS):
        subscribe(last := signed_in())
    subscribe(last)
    answer = ana.post("/push/subscribe/", service.new_inbox().form)
    assert answer.status_code == 409 and "up to 10 devices" in answer.text
    player_data.merge(luis.id, ana.id)
    assert PushSubscription.objects.count() == MAX_SUBSCRIPTIONS


def test_only_its_player_turns_a_device_off(ana, luis, subscribe, rings):
    inbox = subscribe(ana)
    form = {
        "subscription": re.search(r'"subscription" value="(.+?)"', ana.read("/me/notifications/"))[
            1
        ]
    }
    luis.post("/push/unsubscribe/", form)
    assert rings(ana, inbox)
    ana.post("/push/unsubscribe/", form), ana.post("/push/unsubscribe/", form)
    assert not rings(ana, inbox)


def test_signing_out_ends_it_here_or_from_elsewhere(ana, subscribe, rings):
    sign_up(ana)
    laptop, tablet = signed_in(), signed_in()
    inboxes = subscribe(laptop), subscribe(tablet)
    laptop.post("/account/logout/")
    assert not rings(ana, inboxes[0]) and len(inboxes[1].received) == 1
    handle = PushSubscription.objects.get().device.handle
    ana.post("/account/devices/", {"device": handle})
    assert not PushSubscription.objects.exists()


def test_making_an_account_or_signing_in_again_keeps_it(ana, subscribe, rings):
    inbox = subscribe(ana)
    sign_up(ana)
    sign_in(ana)
    assert rings(ana, inbox) and "Send me a test" in ana.read("/me/notifications/")


@pytest.mark.parametrize("ending", ["signs out", "is signed out", "deletes his data"])
def test_a_lent_phone_rings_only_for_whoever_has_it(ana, luis, subscribe, rings, ending):
    sign_up(luis, "Luis77")
    phone = subscribe(ana)
    sign_in(ana, "Luis77")
    assert not rings(ana, phone) and not rings(luis, phone)
    subscribe(ana, phone)
    assert rings(luis, phone) and not rings(ana, phone)
    if ending == "signs out":
        ana.post("/account/logout/")
    elif ending == "is signed out":
        handle = PushSubscription.objects.get(device__player=luis.id).device.handle
        luis.post("/account/devices/", {"device": handle})
    else:
        delete(luis)
    assert rings(ana, phone) and not rings(luis, phone)


def test_a_browser_whose_cookies_were_cleared_rings_only_for_its_new_player(
    ana, luis, subscribe, rings
):
    phone = subscribe(luis, subscribe(ana))
    assert rings(luis, phone) and not rings(ana, phone)


def test_a_merge_by_a_link_keeps_both_devices_and_the_settings(ana, luis, subscribe, rings):
    phone = subscribe(luis)
    choose(luis, zone="Europe/Madrid")
    link = link_of(ana)
    assert "notifications on 1 device" in luis.read(link)
    luis.post(link)
    assert rings(ana, phone) and PushSettings.objects.get(player=ana.id).zone == "Europe/Madrid"


def test_a_guest_who_signs_in_and_brings_their_matches_keeps_it(ana, luis, subscribe, rings):
    sign_up(ana)
    phone = subscribe(luis)
    sign_in(luis)
    luis.post("/account/bring/")
    assert rings(ana, phone)
    luis.post("/account/logout/")
    assert not rings(ana, phone)


def test_the_download_has_no_secret_and_deleting_leaves_nothing(ana, luis, subscribe, deliver):
    inbox = subscribe(ana)
    subscribe(luis)
    challenge(ana), challenge(luis, ana)
    deliver()
    data = data_of(ana)["notifications"]
    assert len(data["devices"]) == len(data["sent"]) == 1
    assert not any(secret in json.dumps(data) for secret in inbox.form.values())
    challenge(ana, topic="table:B")
    delete(ana)
    deliver()
    assert len(inbox.received) == 1 and PushMessage.objects.get().sender is None
    assert PushSubscription.objects.count() == PushSettings.objects.count() == 1


def test_the_offer_is_for_those_at_the_table_and_a_no_is_remembered(ana, luis):
    code = ana.invite(seats=4)
    assert "push-offer" in ana.page(code) and "push-offer" not in luis.page(code)
    assert "Tell me when they come" in ana.read(f"/push/offer/?next=/t/{code}/", headers=HTMX)
    ana.post("/push/decline/")
    assert "push-offer" not in ana.page(code) + ana.page(ana.invite())


def test_the_home_screen_app_starts_as_the_same_player_every_time(ana):
    code = deal(ana, 1)
    steps = ana.post("/install/", follow=True).text
    manifest = Client().get(re.search(r'rel="manifest" href="(.+?)"', steps)[1]).json()
    assert (manifest["id"], manifest["scope"]) == ("/", "/") and "Add to Home Screen" in steps
    app, start = Client(), manifest["start_url"]
    assert app.post(app.get(start).url).url == "/me/notifications/"
    assert matches_of(app) == {code} and Device.objects.count() == 2
    assert app.get(start).url == "/"
    late = Client()
    assert "Bring your matches" in late.get(start).text and matches_of(late) == set()
