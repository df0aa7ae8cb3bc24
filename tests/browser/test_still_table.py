"""Nothing on the table moves under a finger, and a notice covers nothing that is needed."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import DESKTOP, PHONE, covered, middle, posts, reaches, settle
from tests.harness.factories import find_moment

HAND = {"hand": "Ao 3o 5o Jo Ko", "mesa": "7b"}
BY_EYE = {"rules": {"by_eye": True}, "rigged": HAND}


def places(page):
    return page.locator(".held").evaluate_all(
        "(all) => Object.fromEntries(all.map((each) => [each.id, each.getBoundingClientRect().x]))"
    )


def test_a_second_tap_on_the_same_spot_chooses_nothing(sit):
    # On a tall phone the cards overlap, so a card's left edge lies over its neighbour.
    page = sit(["Ana", "Luis"], {"rigged": HAND}, size=(360, 800), animated=True, has_touch=True)
    settle(page)
    sent, box = posts(page), page.locator("#held-3o .card").bounding_box()
    for pause in (900, 500, 800, 100):
        page.touchscreen.tap(box["x"] + 5, box["y"] + 40)
        page.wait_for_timeout(pause)
        assert page.locator(".lifted").count() == 0
    reaches(page, 1)
    assert sent == ["move"]


def test_a_second_tap_after_the_last_card_of_a_deal_chooses_nothing_from_the_next(pair):
    _, luis = pair(find_moment(lambda state, _: state.ply == 9))
    spot = middle(luis, ".held .card")
    luis.locator("button.pick").click()
    reaches(luis, 10)
    luis.mouse.click(*spot)
    assert (luis.locator(".held").count(), luis.locator(".lifted").count()) == (5, 0)


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("match", [{"rigged": HAND}, BY_EYE], ids=["labelled", "by eye"])
def test_a_played_card_leaves_a_gap(sit, match, scripts):
    page = sit(["Ana", "Luis"], match, java_script_enabled=scripts)
    before = places(page)
    del before["held-3o"]
    page.click("#held-3o")
    if match is BY_EYE:
        page.click("#gather")
    reaches(page, 1)
    assert places(page) == before
    page.reload()
    assert places(page) == before


def test_a_lesson_keeps_the_gap_too(visit):
    page = visit("/learn/")
    page.locator("main .primary").first.click()
    page.wait_for_selector(".pick")
    before = places(page)
    page.locator(".pick.captures").first.click()
    page.wait_for_selector(".onward")
    assert 0 < len(places(page)) < len(before)
    assert places(page).items() < before.items()


def test_a_card_that_can_be_chosen_ahead_is_not_greyed_out(pair):
    _, luis = pair()
    expect(luis.locator(".ahead .card").first).to_have_css("filter", "none")
    expect(luis.get_by_text("Tap a card to play it next.")).to_be_visible()


def test_by_eye_no_repeated_tap_lays_a_card(sit):
    page = sit(["Ana", "Luis"], BY_EYE, has_touch=True)
    sent = posts(page)
    page.tap("#play-3o")
    page.wait_for_timeout(400)
    page.tap("#play-3o")
    page.keyboard.press("Enter")
    for width, height in (PHONE, PHONE[::-1], DESKTOP):
        page.set_viewport_size({"width": width, "height": height})
        # A second tap on the mesa puts its card back. "Lay it" must not be where "Pick up" was.
        page.tap("#take-7b")
        spot = middle(page, "#gather")
        page.tap("#take-7b")
        page.touchscreen.tap(*spot)
    assert sent == []
    page.get_by_role("button", name="Lay it").tap()
    reaches(page, 1)


def test_a_notice_covers_no_card_score_or_button_and_moves_nothing(sit, visit):
    ana = sit(["Ana", 1], {"rigged": HAND | {"mesa": "Ab 2c 3e 4b 6c Jc Qe"}}, locale="es")
    ana.route("**/move/", lambda route: route.fulfill(status=500))
    home = ana.context.new_page()
    home.goto("/seek/")
    home.get_by_role("button", name="Buscar").first.click()
    home.wait_for_selector("#wait")
    home.goto("/learn/")
    visit("/").get_by_role("button", name="Play a person").click()
    needed = ".mesa .card, .hand .card, .side, .tools .tool, .site-nav a, .language, main a"
    for page in (ana, home):
        expect(page.locator(".notification:not(.ongoing)")).to_be_visible()
        for width, height in (PHONE, PHONE[::-1], (1000, 700), DESKTOP):
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("new Promise(requestAnimationFrame)")
            assert covered(page, ".notification:not(.ongoing)", needed) == [], (page.url, width)
    before = places(ana)
    ana.click("#held-Ko")
    expect(ana.locator("#notices")).to_contain_text("no llegó")
    assert covered(ana, "#notices .notice:not([hidden])", needed) == []
    expect(ana.locator(".notification:not(.ongoing)")).to_be_hidden()
    assert places(ana) == before
