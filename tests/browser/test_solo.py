import pytest
from playwright.sync_api import expect

from game.rules import Counted
from game.rules.audit import audit
from tests.browser.helpers import (
    DESKTOP,
    let_pass,
    play_a_card,
    play_on,
    ply,
    posts,
    reaches,
    settle,
    stop_clock,
)
from tests.harness.factories import find_moment

SEVEN = {"rigged": {"hand": "7o 5o Ko", "mesa": "Ab 2c 3e 4b 6c Jc Qe", "last": "4b"}}
WATCH_TOASTS = """() => {
    window.seen = [];
    new MutationObserver((changes) => changes.forEach(({target, addedNodes}) => {
        if (target.matches(".taken")) seen.push(target.dataset.card);
        for (const node of addedNodes) if (node.matches?.(".toast")) seen.push(node.innerText);
    })).observe(document.body, {subtree: true, childList: true, attributeFilter: ["class"]});
}"""


def cards(page):
    return page.eval_on_selector_all("[data-card]", "all => all.map((each) => each.dataset.card)")


@pytest.mark.journey
def test_one_tap_starts_a_match_that_is_played_to_its_record(visit):
    page = visit("/", reduced_motion="no-preference")
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_selector("#table")
    play_on(page)
    winner = audit(page.request.get(f"{page.url}record.json").json())["winner"]
    expect(page.locator("#result-title")).to_have_text(["You win!", "Llama wins"][winner])
    finished = page.url
    page.get_by_text("Play again").click()
    expect(page).not_to_have_url(finished)


@pytest.mark.journey
def test_a_whole_match_without_javascript(visit):
    page = visit("/", java_script_enabled=False)
    page.get_by_role("button", name="Play", exact=True).click()
    for _ in range(400):
        page.wait_for_load_state()
        if page.locator("dialog[open]").count():
            page.locator("dialog[open] button").last.press("Enter")
        elif page.locator("#result").count():
            break
        elif page.locator(".pick").count():
            with page.expect_navigation():
                page.locator("[name=move]").first.evaluate("(button) => button.click()")
        else:
            # Quicker than waiting for the page's own refresh.
            assert page.locator("meta[http-equiv=refresh]").count() == 1
            page.reload()
    expect(page.locator("#result")).to_be_visible()


def test_reloading_and_going_back_return_to_the_same_cards(sit):
    page = sit(["Ana", 3])
    for number in ("2", "4", "6"):
        play_a_card(page)
        expect(page.locator("#table")).to_have_attribute("data-ply", number)
    before = cards(page)
    page.reload()
    assert cards(page) == before
    page.get_by_label("Cuarenta: home").click()
    page.wait_for_selector(".resume")
    page.go_back()
    assert (ply(page), cards(page)) == (6, before)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_capture_is_chosen_on_the_mesa_and_explained_card_by_card(sit, motion):
    page = sit(["Ana", "Luis"], SEVEN, animated=True, has_touch=True, reduced_motion=motion)
    page.evaluate(WATCH_TOASTS)
    settle(page)
    page.locator(".pick:has([data-card='7o'])").tap()
    expect(page.locator("details[open] .ways button")).to_have_count(3)
    page.locator(".mesa [data-card='Ab']").tap()
    expect(page.locator(".slot.picked")).to_have_count(1)
    expect(page.locator(".slot.in-run [data-card]")).to_have_count(2)
    assert ply(page) == 0
    page.locator(".mesa [data-card='4b']").tap()
    expect(page.locator("#table")).to_have_attribute("data-ply", "1")
    assert list(dict.fromkeys(page.evaluate("seen"))) == [
        *("Ab", "2c", "4b", "¡ESCALERA!\nsota, caballo", "Jc", "Qe"),
        "An addition is not a caída.",
    ]
    assert cards(page) == ["3e", "6c", "5o", "Ko"]


@pytest.mark.parametrize(
    "taps",
    [["7o", "Ab", "4b"], ["7o", "Qe", "Ab", "Ab", "Ab", "4b"]],
    ids=["choosing", "changing one's mind"],
)
def test_quick_taps_on_settled_cards_are_not_swallowed(sit, taps):
    page = sit(["Ana", "Luis"], SEVEN, has_touch=True, prepare=stop_clock)
    let_pass(page)
    for card in taps:
        page.locator(f"#table [data-card='{card}']").tap(force=True)
    reaches(page, 1)


def test_pointing_at_a_card_shows_what_it_takes_and_a_double_tap_is_one_move(sit):
    match = {"rigged": {"hand": "4o Ko", "mesa": "4b 5c Jc", "last": "4b"}}
    page = sit(["Ana", "Luis"], match, size=DESKTOP, animated=True)
    settle(page)
    page.locator(".pick").first.hover()
    expect(page.locator(".preview")).to_have_text(
        "You take the 4, and the 5 above it. Caída (matching the card just laid) +2."
    )
    assert page.locator(".slot.target, .slot.in-run").count() == 2
    sent = posts(page)
    page.locator(".pick").first.dblclick()
    expect(page.locator(".toast.bonus")).to_contain_text("¡CAÍDA!")
    expect(page.locator("#table")).to_have_attribute("data-ply", "1")
    assert sent == ["move"]


def test_a_move_that_meets_an_error_comes_back_to_the_hand(sit):
    page = sit(["Ana", 1])
    page.route("**/move/", lambda route: route.fulfill(status=500), times=1)
    play_a_card(page)
    expect(page.locator("#notices")).to_contain_text("did not reach the server")
    play_a_card(page)
    expect(page.locator("#table")).to_have_attribute("data-ply", "2")


def test_the_count_waits_to_be_dismissed_even_across_a_reload(sit):
    moment = find_moment(lambda state, events: Counted in map(type, events) and state.mesa == ())
    page = sit(["Ana", 1], moment | {"moves": moment["moves"][:-2]})
    play_a_card(page)
    expect(page.locator("dialog:modal")).to_contain_text("The count")
    page.reload()
    page.get_by_role("button", name="Continue").click()
    expect(page.locator("dialog")).to_have_count(0)
    page.reload()
    expect(page.locator("dialog")).to_have_count(0)


def test_muting_is_remembered(sit):
    page = sit(["Ana", 1])
    page.get_by_role("button", name="Settings").click()
    with page.expect_response("**/settings/"):
        page.get_by_role("button", name="Muted").click()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-sound", "off")
