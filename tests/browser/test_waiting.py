"""What a player can do while others play, and how an absent one is called."""

from playwright.sync_api import expect

from tests.browser.helpers import play_a_card, ply, posts, reaches
from tests.harness.factories import find_moment

WATCH_LOCKS = """window.locks = [];
navigator.wakeLock.request = async (type) => {
    locks.push(type);
    return {release: async () => locks.push("released")};
};"""


def choose_ahead(pair, hand):
    """Luis lifts his 4, with Ana to play `hand` on a mesa that has a 4."""
    moment = find_moment(lambda state, _: state.ply == 0 and "4o" in state.hands[1], within=0)
    ana, luis = pair(moment | {"rigged": {"hand": hand, "mesa": "4b Jc", "last": "Jc"}})
    luis.click("#held-4o .ahead")
    expect(luis.locator(".caption")).to_contain_text("You take the 4.")
    return ana, luis


def test_a_card_that_was_chosen_while_waiting_is_played_when_the_turn_comes(pair):
    ana, luis = choose_ahead(pair, "Ke 2e")
    ana.click("#held-Ke .pick")
    reaches(luis, 2)
    expect(luis.locator("#held-4o, .lifted")).to_have_count(0)


def test_it_is_dropped_with_a_word_if_what_it_takes_has_changed(pair):
    ana, luis = choose_ahead(pair, "5e 2e")
    sent = posts(luis)
    ana.click("#held-5e .pick")
    expect(luis.locator("#notices .notice:visible")).to_contain_text("changed")
    assert (ply(luis), sent, luis.locator(".lifted").count()) == (1, [], 0)


def test_a_second_tap_takes_the_choice_back(pair):
    ana, luis = choose_ahead(pair, "Ke 2e")
    sent = posts(luis)
    luis.click("#held-4o .ahead")
    ana.click("#held-Ke .pick")
    expect(luis.locator(".my-turn")).to_be_visible()
    assert (ply(luis), sent, luis.locator(".lifted").count()) == (1, [], 0)


def test_an_only_move_is_played_by_itself_once_the_offer_is_taken(sit):
    page = sit(["Ana", "Luis"], {"rigged": {"hand": "Ko", "mesa": "4b", "last": "4b"}})
    offer = page.get_by_role("button", name="Always play my last card for me")
    expect(offer).to_be_visible()
    assert ply(page) == 0
    offer.click()
    reaches(page, 1)


def test_a_choice_is_never_played_by_itself(sit):
    match = {"rigged": {"hand": "5o", "mesa": "2c 3e 5b", "last": "5b"}}
    page = sit(["Ana", "Luis"], match, cookies={"prefs": "only:on"})
    sent = posts(page)
    page.wait_for_timeout(700)
    assert sent == []
    play_a_card(page)
    reaches(page, 1)


def test_the_screen_stays_awake_until_the_match_is_over(pair):
    ana, luis = pair(animated=True, prepare=lambda page: page.add_init_script(WATCH_LOCKS))
    assert luis.evaluate("locks") == ["screen"]
    for control in ("#menu-tool", ".resign summary", ".resign button"):
        ana.click(control)
    luis.wait_for_selector("#result")
    luis.wait_for_function("() => locks.length > 1")
    assert luis.evaluate("locks") == ["screen", "released"]


def test_a_hidden_tab_is_called_when_its_match_starts(visit):
    count_sounds = """window.sounds = 0;
    const start = AudioScheduledSourceNode.prototype.start;
    AudioScheduledSourceNode.prototype.start = function (...at) { sounds++; start.apply(this, at) }
    """
    ana = visit("/invite/", prepare=lambda page: page.add_init_script(count_sounds))
    ana.fill("[name=name]", "Ana")
    ana.keyboard.press("Enter")
    ana.wait_for_selector("#stage[data-connection=socket]")
    # Browsers allow sound only after a gesture.
    ana.click("#link")
    luis = visit(ana.url)
    luis.fill("#name", "Luis")
    assert ana.evaluate("sounds") == 0
    luis.keyboard.press("Enter")
    expect(ana).to_have_title("● The match has started · Cuarenta")
    ana.wait_for_function("() => sounds > 0")
