"""What the pages do about a slow line, and about one that drops for a moment."""

from playwright.sync_api import expect

from tests.browser.helpers import follow, play_a_card, ply, posts, reaches

STATIC_FILES = """() => performance.getEntriesByType("resource")
    .map((each) => each.name.split("#")[0]).filter((url) => url.includes("/static/"))"""


class Line:
    """For `prepare`. While `is_down`, no request of the page arrives. It never has a socket."""

    is_down = False

    def __call__(self, page):
        page.add_init_script("WebSocket = class extends WebSocket { constructor() { throw 0 } }")
        page.route("**/t/**", lambda route: route.abort() if self.is_down else route.fallback())


def play_during_an_outage(page, line):
    line.is_down = True
    play_a_card(page)
    expect(page.locator("#notices .notice:visible")).to_have_text(
        "No connection. Your play will be sent as soon as it is back."
    )
    return page.get_attribute(".card.gone", "data-card")


def test_the_home_page_fetches_every_file_of_the_table(visit):
    page = visit("/")
    wanted = page.get_attribute("body", "data-prefetch").split()
    page.wait_for_function(
        f"(paths) => paths.every((path) => ({STATIC_FILES})().includes(origin + path))", arg=wanted
    )
    fetched = set(page.evaluate(STATIC_FILES))
    follow(page.get_by_role("button", name="Play", exact=True))
    page.wait_for_selector(".pick")
    assert set(page.evaluate(STATIC_FILES)) - fetched == set()


def test_no_file_waits_for_another_to_name_it(sit):
    page = sit(["Ana", 1])
    named = page.locator("script[src], link").evaluate_all(
        "(all) => all.map((e) => e.src ?? e.href)"
    )
    loaded = {url for url in page.evaluate(STATIC_FILES) if url.endswith((".js", ".css"))}
    assert len(loaded) <= 16
    assert loaded - set(named) == set()


def test_a_move_made_in_an_outage_is_played_once_when_the_line_returns(sit):
    page = sit(["Ana", "Luis"], prepare=(line := Line()))
    card = play_during_an_outage(page, line)
    expect(page.locator("#effects .sending")).to_be_visible()
    sent, line.is_down = posts(page), False
    reaches(page, 1)
    expect(page.locator(f".slot.last [data-card='{card}']")).to_be_visible()
    expect(page.locator("#notices .notice:visible")).to_have_count(0)
    assert sent == ["move"]


def test_a_move_is_not_sent_again_once_the_turn_has_passed(server, visit):
    code, *cookies = server.deal("Ana", "Luis")
    ana, luis = ({"guest": each} for each in cookies)
    page = visit(f"/t/{code}/", cookies=ana, prepare=(line := Line()))
    card = play_during_an_outage(page, line)
    elsewhere = visit(f"/t/{code}/", cookies=ana)
    elsewhere.locator(f".pick:not([value^='{card}'])").first.click()
    reaches(elsewhere, 1)
    play_a_card(visit(f"/t/{code}/", cookies=luis))
    reaches(elsewhere, 2)
    sent, line.is_down = posts(page), False
    expect(page.locator("#notices")).to_contain_text(
        "that card was not played", use_inner_text=True
    )
    reaches(page, 2)
    expect(page.locator(f".hand [data-card='{card}']")).to_be_visible()
    assert sent == []


def test_after_a_long_outage_the_card_comes_back_to_the_hand(sit):
    page = sit(["Ana", "Luis"], prepare=(line := Line()))
    card = play_during_an_outage(page, line)
    page.evaluate("() => { const now = Date.now; Date.now = () => now() + 60_000 }")
    expect(page.locator("#notices")).to_contain_text("The server did not answer")
    expect(page.locator(f".hand [data-card='{card}']")).to_be_visible()
    sent, line.is_down = posts(page), False
    expect(page.locator("#reconnecting")).to_be_hidden()
    assert (sent, ply(page)) == ([], 0)
