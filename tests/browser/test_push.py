"""Push in a browser, from the offer to the tap on a notification.

Headless Chromium has no push service and draws no notifications. So its subscription is one at the
stand-in service, and what the service worker asks it to show is recorded.
"""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import axe_violations, follow, small_targets
from tests.harness.push_service import PushService
from tests.harness.server import Server

# `answer` is what the person says to the browser's question.
SUBSCRIBER = """({answer, form: {endpoint, ...keys}}) => {
    const subscription = {options: {}, toJSON: () => ({endpoint, keys})};
    Object.defineProperty(Notification, "permission", {get: () => localStorage.asked ?? "default"});
    Notification.requestPermission = async () => (localStorage.asked = answer);
    PushManager.prototype.getSubscription = async () => localStorage.site ? subscription : null;
    PushManager.prototype.subscribe = async ({applicationServerKey: key}) => {
        localStorage.site = btoa(String.fromCharCode(...key));
        return subscription;
    };
}"""
RECORDER = """() => {
    self.shown = [];
    self.opened = [];
    registration.showNotification = async (title, options) => shown.push({title, ...options});
    clients.openWindow = async (url) => opened.push(url);
}"""
NTH = """async ([list, count]) => {
    for (let tries = 0; self[list].length < count && tries < 2000; tries++) {
        await new Promise((resolve) => setTimeout(resolve, 10));
    }
    return self[list][count - 1];
}"""
NO_TAB = """async () => {
    for (let tries = 0; tries < 2000; tries++) {
        if (!(await clients.matchAll()).length) return true;
        await new Promise((resolve) => setTimeout(resolve, 10));
    }
}"""
TAP = """({data}) => {
    const fields = {notification: {data, close() {}}, waitUntil() {}};
    dispatchEvent(Object.assign(new Event("notificationclick"), fields));
}"""
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Version/17.5 Safari/604.1"
OFFER = "Tell me when they come"


@pytest.fixture(scope="module")
def service():
    with PushService() as running:
        yield running


@pytest.fixture(scope="module")
def server(service):
    with Server(CUARENTA_PUSH_ORIGINS=service.origin) as running:
        yield running


@pytest.fixture
def inbox(service):
    return service.new_inbox()


@pytest.fixture
def phone(visit, inbox):
    """A browser in sight, in its own waiting room for four."""

    def phone(answer="granted", script="", **options):
        stub = f"({SUBSCRIBER})({json.dumps({'answer': answer, 'form': inbox.form})}); {script}"
        page = visit(
            "/invite/",
            animated=True,
            reduced_motion="reduce",
            service_workers="allow",
            prepare=lambda page: page.context.add_init_script(stub),
            **options,
        )
        page.fill("[name=name]", "Ana")
        page.check("[name=seats][value='4']")
        follow(page.locator("main .primary"))
        return page

    return phone


def tap(page, name):
    page.wait_for_selector("#push[data-ready]", state="attached")
    page.get_by_role("button", name=name).click()


def join(visit, url, name, host_is_away=False):
    page = visit(url)
    expect(page.locator(".chair .mark.red")).to_have_count(int(host_is_away))
    page.fill("#name", name)
    page.get_by_role("button", name="Take a seat").click()
    expect(page.locator(".chair", has_text=name)).to_be_visible()


def deliver(page, data):
    """Hands a push to the service worker, as the browser's push service would."""
    session, found = page.context.new_cdp_session(page), []
    session.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"])
    )
    session.send("ServiceWorker.enable")
    for _ in range(2000):
        if found:
            break
        page.wait_for_timeout(10)
    ids = {"origin": found[0]["scopeURL"].rstrip("/"), "registrationId": found[0]["registrationId"]}
    session.send("ServiceWorker.deliverPushMessage", {**ids, "data": data})


def test_a_phone_in_a_pocket_is_told_and_one_tap_leads_to_the_table(phone, visit, inbox):
    page = phone(timezone_id="Europe/Madrid")
    room = page.url
    expect(page.get_by_role("button", name=OFFER)).to_be_visible()
    assert page.evaluate("Notification.permission") == "default"
    tap(page, OFFER)
    expect(page.get_by_text("Notifications are on.")).to_be_visible()
    join(visit, room, "Rosa")
    expect(page.locator(".chair", has_text="Rosa")).to_be_visible()
    expect(page.get_by_text("Notifications are on.")).to_be_visible()

    page.goto("/offline/")
    join(visit, room, "Luis", host_is_away=True)
    push = inbox.wait()
    assert page.evaluate("localStorage.site").rstrip("=") == push.key.translate({45: 43, 95: 47})
    (worker,) = page.context.service_workers
    worker.evaluate(RECORDER)
    deliver(page, json.dumps(push.message))
    shown = worker.evaluate(NTH, ["shown", 1])
    assert (shown["title"], shown["body"]) == ("Cuarenta", "Luis has come to your table.")
    assert shown["tag"] == push.headers["Topic"]
    worker.evaluate(TAP, shown)
    expect(page).to_have_url(room)

    deliver(page, "not JSON")
    assert worker.evaluate(NTH, ["shown", 2])["data"] == {"url": "/"}
    cached = "caches.open('offline').then(async (c) => (await c.keys()).map((each) => each.url))"
    assert all("/static/" in url or "/offline/" in url for url in worker.evaluate(cached))

    page.goto("/me/notifications/")
    expect(page.locator("[name=zone]")).to_have_value("Europe/Madrid")
    follow(page.get_by_role("button", name="Send me a test"))
    assert inbox.wait(2).message["body"].startswith("This is a test.")
    assert axe_violations(page) == small_targets(page) == []

    page.close()
    assert worker.evaluate(NO_TAB)
    worker.evaluate(TAP, shown)
    assert worker.evaluate(NTH, ["opened", 1]).endswith(push.message["url"])


def test_a_page_in_sight_shows_the_notice_and_no_push_is_sent(phone, visit, inbox):
    page = phone()
    room = page.url
    tap(page, OFFER)
    expect(page.get_by_text("Notifications are on.")).to_be_visible()
    page.goto("/about/")
    join(visit, room, "Luis", host_is_away=True)
    expect(page.get_by_text("Luis has come to your table.")).to_be_visible()
    page.wait_for_timeout(2000)
    assert inbox.texts == []


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"answer": "denied"}, "does not allow notifications"),
        (
            {"script": "Object.defineProperty(window, 'isSecureContext', {value: false})"},
            "begins with https",
        ),
        ({"script": "delete window.PushManager"}, "cannot show notifications"),
    ],
)
def test_where_push_cannot_work_a_tap_says_why_and_offers_whatsapp(phone, options, reason):
    page = phone(**options)
    tap(page, OFFER)
    expect(page.get_by_text(reason)).to_be_visible()
    link = page.get_by_role("link", name="Ask them to tell you by WhatsApp").get_attribute("href")
    assert link.startswith("https://wa.me/") and page.url.split("/")[-2] in link


def test_a_no_is_remembered(phone):
    page = phone()
    tap(page, "No, thanks")
    expect(page.locator("#push-offer")).to_have_count(0)
    page.reload()
    expect(page.locator("#link")).to_be_visible()
    expect(page.locator("#push-offer")).to_have_count(0)


def test_turning_it_on_keeps_the_choices_and_a_test_is_offered_only_while_it_works(phone):
    page = phone()
    page.goto("/me/notifications/")
    page.wait_for_selector("#push[data-ready]")
    page.select_option("#daily_hour", "19")
    follow(page.get_by_role("button", name="Turn on for this device"))
    expect(page.get_by_role("button", name="Send me a test")).to_be_visible()
    expect(page.locator("#daily_hour")).to_have_value("19")
    page.evaluate("localStorage.asked = 'denied'")
    page.reload()
    expect(page.get_by_text("does not allow notifications")).to_be_visible()
    expect(page.get_by_role("button", name="Send me a test")).to_be_hidden()


def test_an_iphone_is_led_to_the_home_screen_and_arrives_as_the_same_player(phone, visit):
    safari = phone(script="delete window.PushManager", user_agent=IPHONE, has_touch=True)
    room = safari.url
    tap(safari, OFFER)
    follow(safari.get_by_role("button", name="Show me how"))
    assert axe_violations(safari) == small_targets(safari) == []
    manifest = safari.request.get(safari.get_attribute("link[rel=manifest]", "href")).json()
    app = visit(manifest["start_url"])
    follow(app.get_by_role("button", name="Yes, continue here"))
    expect(app.locator("h1")).to_have_text("Notifications")
    app.goto(room)
    expect(app.locator(".chair", has_text="Ana")).to_contain_text("you")
