"""The keyboard, screen readers, and a phone with no connection."""

import pytest
from playwright.sync_api import expect

from game.rules import Counted
from tests.browser.helpers import (
    DESKTOP,
    Browsers,
    axe_violations,
    play_on,
    small_labels,
    small_targets,
)
from tests.harness.factories import find_moment
from tests.harness.server import Server

CHOICE = {"rigged": {"hand": "5o 7o", "mesa": "2c 3e 5b Kb", "last": "Kb"}}


def focused(page, selector):
    return page.evaluate("(selector) => document.activeElement.matches(selector)", selector)


def tab_to(page, selector):
    for _ in range(30):
        if focused(page, selector):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}")


@pytest.mark.journey
def test_a_whole_match_by_keyboard_keeps_the_focus_on_a_card(sit):
    def play(page):
        expect(page.locator(".pick:focus")).to_have_count(1)
        page.keyboard.press("ArrowRight")
        has_ways = focused(page, "summary")
        page.keyboard.press("Enter")
        if has_ways:
            page.keyboard.press("Tab")
            page.keyboard.press("Enter")

    page = sit(["Ana", 1, 1, 1], size=DESKTOP)
    tab_to(page, ".pick")
    play_on(page, play=play)
    expect(page.locator("#result")).to_be_focused()


def test_a_capture_is_chosen_by_keyboard_and_a_screen_reader_hears_it(sit):
    page = sit(["Ana", 1], CHOICE)
    tab_to(page, ".pick")
    page.keyboard.press("m")
    heard = page.get_by_role("log")
    expect(heard).to_contain_text("2 of copas, 3 of espadas, 5 of bastos, rey of bastos last. You")
    for key in ("Enter", "Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(heard).to_contain_text("You take 2 + 3 with the 5.")
    expect(heard.locator("p").last).to_have_text("Your turn: play a card")
    assert "Cuy " in heard.inner_text()


def check(page):
    assert axe_violations(page) == [], page.url
    assert small_targets(page) == [], page.url
    assert small_labels(page) == [], page.url
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


@pytest.mark.parametrize("locale", ["es", "en"])
def test_axe_finds_nothing_on_the_way_to_a_table(visit, locale):
    page = visit("/", locale=locale)
    for summary in page.locator("#options > summary, .house-rules summary").all():
        summary.click()
    check(page)
    for path in ("/nowhere/", "/offline/", "/join/?code=x", "/invite/"):
        page.goto(path)
        check(page)
    page.fill("[name=name]", "Ana")
    page.check("[name=seats][value='4']")
    page.keyboard.press("Enter")
    page.click("#seat-1 summary")
    check(page)
    check(visit(page.url, locale=locale))
    page.click("#menu-tool")
    page.click("[action='/continue/'] button")
    link = page.input_value("#link[value*=continue]")
    check(page)
    page.goto(link)
    check(page)


@pytest.mark.parametrize("locale", ["es", "en"])
def test_axe_finds_nothing_at_a_table(sit, locale):
    moment = find_moment(lambda state, events: Counted in map(type, events) and state.mesa == ())
    page = sit(["Ana", "Luis"], moment | CHOICE, locale=locale)
    page.wait_for_selector("dialog:modal")
    check(page)
    page = sit(["Ana", "Luis"], CHOICE | {"clock": 120}, locale=locale)
    page.click("summary.pick")
    check(page)
    for opener, content in (
        ("#talk-tool", ".sayings"),
        ("[data-drawer=log]", ".log"),
        ("#menu-tool", ".decks"),
    ):
        page.keyboard.press("Escape")
        page.click(opener)
        page.wait_for_selector(content)
        check(page)
    page.click(".resign summary")
    page.click(".resign button")
    page.wait_for_selector("#result")
    check(page)
    page.goto(page.url + "log/")
    check(page)


def test_it_installs_and_without_a_connection_shows_no_stale_table(browser):
    with Server() as server, Browsers(browser, server.url) as browsers:
        code, cookie = server.deal("Ana", 1)
        page = browsers.visit(f"/t/{code}/", cookies={"guest": cookie}, service_workers="allow")
        manifest = page.request.get(page.get_attribute("link[rel=manifest]", "href")).json()
        assert [page.request.get(icon["src"]).status for icon in manifest["icons"]] == [200] * 3
        page.evaluate("navigator.serviceWorker.ready")
        page.reload()
        server.kill()
        page.reload()
        expect(page.locator("h1")).to_have_text("No connection")
