"""What can be measured of the look: what covers what, what is centred, and what can be read."""

from playwright.sync_api import expect

from game.rules import Counted
from tests.browser.helpers import DESKTOP, PHONE, covered, middle, play_a_card, posts, small_labels
from tests.harness.factories import find_moment

SIZES = [PHONE, (640, 360), (740, 340), (844, 390), DESKTOP]
FULL = {"rigged": {"hand": "7o 5o Ao Ko 2o", "mesa": "Ab 2c 3e 4b 5b 6c 7e Jc Qe", "last": "Qe"}}


def at_every_size(page, sizes=SIZES):
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise(requestAnimationFrame)")
        yield width, height


def test_the_whole_count_is_in_view_above_continue(sit):
    def is_a_long_count(state, events):
        return Counted in map(type, events) and state.mesa == () and state.winner is None

    page = sit(["Ana", "Luis"], find_moment(is_a_long_count), locale="es")
    for size in at_every_size(page):
        for part in page.locator("dialog:modal :is(.award, .scores, .piles, button)").all():
            expect(part, str(size)).to_be_in_viewport(ratio=1, timeout=2000)
        assert covered(page, "dialog button", ".award, .scores") + small_labels(page) == [], size


def test_play_is_in_view_on_the_home_page_and_among_the_house_rules(visit):
    page = visit("/", locale="es")
    for size in at_every_size(page):
        expect(page.locator(".huge"), str(size)).to_be_in_viewport(ratio=1, timeout=2000)
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    for summary in page.locator("#options > summary, .house-rules summary").all():
        summary.click()
    expect(page.get_by_role("button", name="Jugar así")).to_be_in_viewport(ratio=1)


def test_the_chat_covers_no_card_seat_or_score_and_a_bubble_no_seat(server, visit):
    code, *cookies = server.deal("Ana", "Luis", "Rosa", "Pepe", **FULL)
    ana, rosa = (visit(f"/t/{code}/", cookies={"guest": cookies[seat]}) for seat in (0, 2))
    rosa.click("#talk-tool")
    for number, size in enumerate(at_every_size(ana)):
        rosa.get_by_label("Message").press_sequentially(f"Ya verás que te caigo, {number}\n")
        expect(ana.locator(".bubble")).to_contain_text(str(number))
        assert covered(ana, ".bubble", ".table :is(.avatar, .who, .card)") == [], size
        ana.click("#talk-tool")
        assert covered(ana, "#talk", ".table :is(.card, .seat), .side") == [], size
        ana.locator("#talk").get_by_role("button", name="Close").click()


def test_a_saying_on_the_result_covers_no_button(pair):
    ana, luis = pair()
    with luis.expect_event("load"):
        luis.evaluate("document.querySelector('.resign form').requestSubmit()")
    luis.wait_for_selector("#result")
    ana.wait_for_selector("#result")
    luis.click("#talk-tool")
    for number, size in enumerate(at_every_size(ana, [PHONE, (640, 360), DESKTOP])):
        luis.get_by_label("Message").fill(f"¡Qué suerte, {number}!")
        luis.keyboard.press("Enter")
        expect(ana.locator(".bubble")).to_contain_text(str(number))
        assert covered(ana, ".bubble", ".home, .tool, #result .button") == [], size
        expect(luis.get_by_label("Message")).to_be_empty()


def test_a_second_tap_does_not_land_on_what_a_change_of_seats_put_there(visit):
    page = visit("/invite/", size=DESKTOP)
    page.fill("[name=name]", "Ana")
    page.check("[name=seats][value='4']")
    with page.expect_event("load"):
        page.keyboard.press("Enter")
    page.hover("#swap-1 button")
    sent, clock = posts(page), page.context.new_cdp_session(page)
    clock.send("Animation.setPlaybackRate", {"playbackRate": 0})
    page.click("#swap-1 button")
    page.wait_for_selector("#table[data-seat='1']")
    page.mouse.click(*middle(page, "#start-form button"))
    clock.send("Animation.setPlaybackRate", {"playbackRate": 1})
    page.click("#swap-2 button")
    page.wait_for_selector("#table[data-seat='2']")
    assert sent == ["swap", "swap"]


def test_the_start_button_lies_clear_of_the_seats(visit):
    page = visit("/invite/")
    page.fill("[name=name]", "Ana")
    page.check("[name=seats][value='4']")
    with page.expect_event("load"):
        page.keyboard.press("Enter")
    page.wait_for_selector("#start-form")
    for size in at_every_size(page):
        assert covered(page, "#start-form button", ".chair") == [], size


def test_a_win_is_celebrated_and_can_be_shared(pair):
    moment = find_moment(lambda state, _: state.winner == 0 and state.ply > 0)
    ana, luis = pair(moment)
    expect(ana.locator(".confetti")).to_be_attached()
    ana.context.grant_permissions(["clipboard-read", "clipboard-write"])
    ana.get_by_role("button", name="Share your win").click()
    expect(ana.get_by_role("button", name="Copied")).to_be_visible()
    assert "I won a match of Cuarenta" in ana.evaluate("navigator.clipboard.readText()")
    assert luis.locator(".confetti, .won").count() == 0


def test_a_spanish_word_is_glossed_for_a_newcomer(sit):
    page = sit(["Ana", "Luis"], {"rigged": {"hand": "Qo Ko", "mesa": "4b"}})
    play_a_card(page)
    expect(page.locator(".caption")).to_contain_text("caballo (the knight, C)")


def test_the_automatic_dark_theme_leaves_the_colours_alone(visit):
    def colour(is_dark):
        """Of a patch without lettering, which depends on no font."""
        session.send("Emulation.setAutoDarkModeOverride", {"enabled": is_dark})
        box = page.locator(".paper").first.bounding_box()
        patch = {"x": box["x"] + 4, "y": box["y"] + 30, "width": 2, "height": 2}
        return page.screenshot(clip=patch, full_page=True)

    page = visit("/", color_scheme="dark")
    session = page.context.new_cdp_session(page)
    assert colour(False) == colour(True)
