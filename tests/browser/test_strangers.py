"""From one tap to a rated result."""

import secrets

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import axe_violations, follow, play_on, ply, posts, small_targets


def with_account(visit):
    page, name = visit("/account/new/"), f"lobo{secrets.token_hex(3)}"
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password", exact=True).fill("tres tristes tigres")
    page.keyboard.press("Enter")
    page.wait_for_selector("[data-recovery-code]")
    return page


@pytest.mark.journey
@pytest.mark.parametrize("seats", [2, 4])
def test_strangers_play_a_rated_match(visit, seats):
    pages = [with_account(visit) for _ in range(seats)]
    for page in pages:
        page.goto(f"/ratings/?seats={seats}")
        page.get_by_role("link", name="Play a person, rated").click()
        page.get_by_role("button", name="Find a rival").click()
    while True:
        for page in pages:
            page.wait_for_selector("#table[data-seat]")
        play_on(*pages)
        if ply(pages[0]):
            break
        # Four of a kind in the first deal is not rated.
        for page in pages:
            page.get_by_role("button", name="Find another rival").click()
    for page in pages:
        points = int(page.locator("[data-change]").get_attribute("data-change"))
        assert (points > 0) == (page.locator("#result.won").count() == 1)
    page = pages[0]
    assert axe_violations(page) == []
    page.goto("/ratings/")
    assert axe_violations(page) == small_targets(page) == []
    page.get_by_role("link", name="My public profile").click()
    expect(page.locator(".rating-chart")).to_be_visible()
    assert axe_violations(page) == []


def test_one_tap_seeks_and_a_bot_match_is_interrupted_only_by_a_call(visit):
    ana = visit("/")
    for words in ("Play a person", "Invite friends"):
        expect(ana.locator(".with-people .listing", has_text=words)).to_be_in_viewport(ratio=1)
    ana.get_by_role("button", name="Play a person").click()
    expect(ana.locator("#seek-state")).to_have_text("Nobody else is looking right now")
    for offer in ("Play a bot while you wait", "Send a friend a link"):
        expect(ana.get_by_text(offer)).to_be_in_viewport(ratio=1)
    assert axe_violations(ana) == small_targets(ana) == []
    with ana.expect_response("**/seek/alive/"):
        ana.get_by_role("button", name="Play a bot").click()
    solo = ana.wait_for_selector("#stage[data-connection=socket]").get_attribute("data-url")
    luis = visit("/")
    luis.get_by_role("button", name="Play a person").click()
    expect(luis.locator("#seek-state")).to_contain_text("Calling them")
    ana.locator("#notifications").get_by_role("link", name="Play").click()
    luis.wait_for_selector("#table[data-seat]")
    expect(ana).to_have_url(luis.url)
    assert solo not in ana.url


def test_stopping_is_not_overtaken_by_the_wait_which_hears_of_it_first(visit):
    def stop_but_stay(route):
        """As on a slow network: the seek has stopped, and the next page has yet to come."""
        route.fetch(max_redirects=0)
        route.fulfill(status=204)

    page = visit("/seek/")
    follow(page.get_by_role("button", name="Bring my own partner"))
    page.route("**/seek/cancel/", stop_but_stay)
    page.get_by_role("button", name="Stop looking").click(no_wait_after=True)
    # A page that had obeyed the first such answer would not be there to ask again.
    for _ in range(2):
        with page.expect_response(lambda response: "hx-redirect" in response.headers) as answer:
            page.evaluate("document.dispatchEvent(new Event('notifications:changed'))")
        answer.value.finished()
    expect(page.locator("#wait")).to_be_visible()


def test_the_home_page_drops_a_notice_that_no_longer_holds(visit):
    page = visit("/seek/")
    page.get_by_role("button", name="Bring my own partner").click()
    page.wait_for_selector("#wait")
    home = page.context.new_page()
    home.goto("/")
    expect(home.locator("main .notification")).to_be_visible()
    page.get_by_role("button", name="Stop looking").click()
    expect(home.locator("main .notification")).to_be_hidden()


def test_the_report_form_fits_long_names_and_says_that_it_was_sent(server, visit):
    names = ("Ana", "María Fernanda Zambrano", "W" * 24, "")
    code, cookie, *_ = server.deal(*names, kind="paired", public=True)
    page = visit(f"/t/{code}/report/", cookies={"guest": cookie})
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert small_targets(page) == []
    sent = posts(page)
    page.get_by_label("María").check()
    follow(page.get_by_role("button", name="Only block them"))
    expect(page.locator("#notices")).to_contain_text("Blocked")
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("link", name="Block or report someone").click()
    page.locator("#conduct").get_by_label("Guest").check()
    page.get_by_role("button", name="Report and block").click()
    expect(page.locator("#conduct").get_by_text("Thank you")).to_be_in_viewport()
    assert sent == ["report", "report"]
