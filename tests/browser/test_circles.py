"""A family's Sunday: one comes late, one changes phones, and one declines the rematch."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import DESKTOP, axe_violations, follow, play_on, ply, small_targets

HIDE = """(state) => {
  Object.defineProperty(document, "visibilityState", {value: state, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def come_in(visit, door, name, **options):
    page = visit(door, **options)
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Come in").click()
    page.wait_for_selector("#now")
    return page


def sit_down(page):
    follow(page.get_by_role("button", name="Sit down"))
    page.wait_for_selector("#table[data-seat]")


def agree(page, words):
    expect(page.locator(".request")).to_contain_text(words)
    page.get_by_role("button", name="Agree").click()


@pytest.mark.journey
def test_five_people_play_from_the_one_link(visit):
    ana = visit("/circles/", timezone_id="America/New_York")
    ana.get_by_label("The circle’s name").fill("Los Andrade")
    ana.get_by_label("Your name").fill("Ana")
    ana.keyboard.press("Enter")
    ana.get_by_role("link", name="The circle’s table").click()
    ana.get_by_role("link", name="Rules, seats and weekly time").click()
    assert axe_violations(ana) == []
    ana.get_by_label("Every week on").select_option("Sunday")
    ana.get_by_label("Hour").fill("18:00")
    ana.get_by_label("Time zone").select_option("America/Guayaquil")
    ana.get_by_role("button", name="Save").click()
    door = ana.input_value("#link")
    luis = come_in(visit, door, "Luis", timezone_id="Asia/Tokyo")
    expect(luis.locator("time")).to_contain_text("Monday")
    expect(luis.locator("time")).to_contain_text("8:00")
    luis.goto("/rules/")
    sit_down(ana)
    expect(luis.locator("#notifications")).to_contain_text(
        "Ana has opened the table of Los Andrade"
    )
    luis.locator("#notifications").get_by_role("link").click()
    assert axe_violations(luis) == small_targets(luis) == []
    sit_down(luis)
    sit_down(rosa := come_in(visit, door, "Rosa"))
    ana.get_by_role("button", name="Start, with bots").click()
    expect(ana.locator("#table")).not_to_have_attribute("data-status", "waiting")
    play_on(ana, luis, rosa, until=lambda: ply(ana) > 3)
    if ana.locator("#result").count():
        # Four of a kind in the first deal left no time to be late.
        test_five_people_play_from_the_one_link(visit)
        return

    pepe, lola = (come_in(visit, door, name, size=DESKTOP) for name in ("Pepe", "Lola"))
    for page in (pepe, lola):
        follow(page.get_by_role("link", name="Watch, or ask for a seat"))
    pepe.get_by_role("button", name="Ask for a seat").click()
    pepe.get_by_role("button", name="Take over from").click()
    agree(rosa, "Pepe asks for")
    expect(luis.locator("#notices")).to_contain_text("Pepe takes over from the bot")

    table = luis.url
    luis.close()
    phone = visit(table)
    phone.get_by_role("button", name="Ask for a seat").click()
    phone.get_by_role("button", name="I am Luis").click()
    agree(ana, "I am Luis")
    expect(phone.locator("#table")).to_have_attribute("data-seat", "1")
    play_on(ana, phone, rosa, pepe, lola, until=lambda: ply(ana) > 12)
    assert lola.locator("#hand [data-card]").count() == 0
    play_on(ana, phone, rosa, pepe, lola)

    ana.get_by_role("button", name="Offer a rematch").click()
    rosa.get_by_role("button", name="No, thanks").click()
    for page in (phone, pepe):
        page.get_by_role("button", name="Accept the rematch").click()
    expect(ana.locator("#rematch .yes")).to_have_count(2)
    assert axe_violations(ana) == []
    ana.get_by_role("button", name="Go on without them").click()
    for page in (ana, phone, pepe):
        page.wait_for_selector(".room[data-seat]")
    lola.get_by_role("link", name="Go to the next match").click()
    lola.get_by_role("button", name="Take a seat").click()
    ana.get_by_role("button", name="Start the match").click()
    expect(lola.locator("#table[data-seat='2']")).not_to_have_attribute("data-status", "waiting")
    assert rosa.url == table
    rosa.goto(door)
    expect(rosa.locator("#people tbody tr")).to_have_count(4)


def test_a_match_does_not_begin_while_its_host_is_in_another_app(visit):
    ana = visit("/invite/")
    ana.get_by_label("Your name").fill("Ana")
    ana.keyboard.press("Enter")
    ana.wait_for_selector("#stage[data-connection=socket]")
    ana.evaluate(HIDE, "hidden")
    luis = visit(ana.url)
    expect(luis.locator("#seat-0")).to_contain_text("away")
    luis.fill("#name", "Luis")
    luis.keyboard.press("Enter")
    expect(luis.get_by_text("Waiting for: Ana")).to_be_visible()
    ana.evaluate(HIDE, "visible")
    expect(luis.locator("#table")).not_to_have_attribute("data-status", "waiting")


def test_copied_is_said_only_when_it_is_true(visit):
    refuse = (
        "navigator.clipboard.writeText = () => Promise.reject(); document.execCommand = () => false"
    )
    page = visit("/learn/sandbox/", prepare=lambda page: page.add_init_script(refuse))
    page.get_by_role("button", name="Copy a link").click()
    expect(page.get_by_role("button", name="Not copied")).to_be_visible()
    assert "/learn/sandbox/" in page.input_value(".by-hand")
