"""A tap plays only a card that was there, settled and uncovered, when the finger went down."""

import pytest
from playwright.sync_api import expect

from game.rules import Counted
from tests.browser.helpers import (
    DESKTOP,
    let_pass,
    middle,
    play_a_card,
    ply,
    posts,
    reaches,
    stop_clock,
)
from tests.harness.factories import find_moment

SEVEN = {"rigged": {"hand": "7o 5o Ko", "mesa": "Ab 2c 3e 4b 6c Jc Qe", "last": "4b"}}
TOUCH = {"has_touch": True, "prepare": stop_clock}


def tap(page, selector):
    page.touchscreen.tap(*middle(page, selector))


def held(card):
    return f"#held-{card} .card"


def is_left_alone(page, sent):
    """Nothing was played, and the same page plays as soon as a card is aimed at."""
    assert sent == []
    before = ply(page)
    let_pass(page)
    play_a_card(page)
    expect(page.locator("#table")).not_to_have_attribute("data-ply", str(before))
    assert sent == ["move"]
    return True


@pytest.mark.parametrize("twice_by", ["finger", "mouse", "Enter", "Space"])
def test_continue_twice_does_not_play_the_new_hand(sit, twice_by):
    moment = find_moment(lambda state, events: Counted in map(type, events) and state.turn == 0)
    page = sit(["Ana", "Luis"], moment, **TOUCH)
    page.wait_for_selector("dialog:modal")
    let_pass(page)
    sent = posts(page)
    press = {"finger": page.touchscreen.tap, "mouse": page.mouse.click}.get(twice_by)
    if press:
        press(*middle(page, "dialog button"))
    else:
        page.keyboard.press(twice_by)
    expect(page.locator("dialog")).to_have_count(0)
    let_pass(page, 250)
    if press:
        press(*middle(page, "button.pick"))
    else:
        page.locator("button.pick").first.press(twice_by)
    assert is_left_alone(page, sent)


def test_a_count_that_comes_up_under_a_falling_finger_is_not_dismissed(sit):
    moment = find_moment(lambda state, events: Counted in map(type, events) and state.turn == 0)
    page = sit(["Ana", "Luis"], moment, **TOUCH)
    page.wait_for_selector("dialog:modal")
    let_pass(page, 200)
    tap(page, "dialog button")
    expect(page.locator("dialog:modal")).to_be_visible()


def test_the_second_tap_on_play_does_not_play_the_first_card(sit):
    page = sit(["Ana", "Luis"], SEVEN, **TOUCH)
    sent = posts(page)
    let_pass(page, 250)
    tap(page, held("Ko"))
    assert is_left_alone(page, sent)


def test_a_finger_that_went_down_too_early_plays_nothing_however_late_it_lifts(sit):
    page = sit(["Ana", "Luis"], SEVEN, **TOUCH)
    sent = posts(page)
    page.mouse.move(*middle(page, held("Ko")))
    page.mouse.down()
    let_pass(page, 5000)
    page.mouse.up()
    assert is_left_alone(page, sent)


def test_while_choosing_a_capture_the_other_cards_are_inert_until_cancel(sit):
    page = sit(["Ana", "Luis"], SEVEN, **TOUCH)
    sent = posts(page)
    let_pass(page)
    tap(page, held("7o"))
    page.wait_for_selector(".slot.candidate")
    let_pass(page)
    for way in page.locator("[open] .ways button").all():
        box = way.bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] + 10)
        if not page.locator("[open] .ways").count():
            let_pass(page)
            tap(page, held("7o"))
            page.wait_for_selector(".slot.candidate")
    tap(page, held("Ko"))
    page.get_by_role("button", name="Cancel").tap()
    expect(page.locator(".slot.candidate")).to_have_count(0)
    tap(page, held("Ko"))
    assert is_left_alone(page, sent)


def test_the_cards_settle_from_the_moment_that_a_choice_closes(sit):
    page = sit(["Ana", "Luis"], SEVEN, **TOUCH)
    let_pass(page)
    tap(page, held("7o"))
    page.wait_for_selector(".slot.candidate")
    # A busy phone: time passes before the browser gets round to its queue of events.
    page.evaluate(
        """async () => {
            document.querySelector(".hand [open] summary").click();
            await null;
            window.stoppedAt += 800;
        }"""
    )
    expect(page.locator(".slot.candidate")).to_have_count(0)
    tap(page, held("Ko"))
    reaches(page, 1)


@pytest.mark.parametrize("opener", ["#menu-tool", "[data-drawer=log]", "[data-drawer=rules]"])
def test_the_tap_that_closes_a_drawer_presses_nothing_behind_it(sit, opener):
    match = {"rigged": {"hand": "Ko Kc", "mesa": "4b"}}
    page = sit(["Ana", 1], match, size=DESKTOP, **TOUCH)
    sent = posts(page)
    for behind in (held("Ko"), ".assist .tool"):
        let_pass(page)
        tap(page, opener)
        drawer = page.locator(".drawer:popover-open")
        expect(drawer).to_be_visible()
        let_pass(page)
        x, y = middle(page, behind)
        # On a wide screen the drawer lies over the tools, and on a phone over the hand.
        if x > drawer.bounding_box()["x"]:
            page.set_viewport_size({"width": 360, "height": 640})
            x, y = middle(page, behind)
        page.touchscreen.tap(x, y)
        expect(drawer).to_have_count(0)
        let_pass(page, 200)
        page.touchscreen.tap(x, y)
    assert is_left_alone(page, sent)


def test_with_tap_twice_the_first_tap_lifts_the_card_and_shows_what_it_takes(sit):
    match = {"rigged": {"hand": "4o Ko", "mesa": "4b 5c Jc", "last": "4b"}}
    page = sit(["Ana", "Luis"], match, has_touch=True)
    page.tap("#menu-tool")
    with page.expect_response("**/settings/"):
        page.get_by_role("button", name="Tap twice to play").tap()
    page.reload()
    sent = posts(page)
    for card in ("Ko", "4o"):
        tap(page, held(card))
        expect(page.locator(".lifted [data-card]")).to_have_attribute("data-card", card)
    expect(page.locator(".preview")).to_contain_text("You take the 4, and the 5")
    expect(page.locator(".preview")).to_contain_text("Tap it again to play it.")
    assert (page.locator(".slot.target, .slot.in-run").count(), sent) == (2, [])
    tap(page, held("4o"))
    reaches(page, 1)
    expect(page.locator(held("Ko"))).to_be_visible()
