import pytest
from playwright.sync_api import expect

from tests.browser.helpers import Browsers, play_a_card, ply, reaches
from tests.harness.server import Server

WATCH_PLIES = """() => {
    window.plies = [];
    document.addEventListener("table:shown", () => plies.push(Number(table.dataset.ply)));
}"""


class Wire:
    """Stands between a page and its sockets. While `held` is a list, frames pile up in it."""

    held = None

    def __call__(self, page):
        page.route_web_socket("**/ws/**", self.opened)

    def opened(self, socket):
        self.socket = socket
        socket.connect_to_server().on_message(
            lambda frame: socket.send(frame) if self.held is None else self.held.append(frame)
        )


def take_turns(pages, start, end):
    for number in range(start, end):
        play_a_card(pages[number % 2])
        for page in pages:
            reaches(page, number + 1)


def connected(page, how="socket"):
    expect(page.locator("#stage")).to_have_attribute("data-connection", how)


@pytest.mark.journey
def test_a_heartbeat_notices_a_socket_that_died_without_closing(pair):
    ana, luis = pair(prepare=(wire := Wire()))
    connected(luis)
    wire.held = []
    luis.route("**/?version=*", lambda route: route.abort())
    play_a_card(ana)
    expect(luis.locator("#reconnecting")).to_be_visible()
    assert ply(luis) == 0
    wire.held = None
    reaches(luis, 1)
    expect(luis.locator("#reconnecting")).to_be_hidden()


def test_a_phone_that_wakes_asks_at_once(pair):
    ana, luis = pair(prepare=(wire := Wire()), animated=True)
    connected(luis)
    wire.held = []
    play_a_card(ana)
    reaches(ana, 1)
    with luis.expect_request("**/?version=*"):
        luis.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        assert luis.get_attribute("#stage", "data-connection") == "socket"
    reaches(luis, 1)


def test_a_players_own_move_is_shown_though_the_socket_has_died_without_closing(pair):
    ana, luis = pair(prepare=(wire := Wire()))
    take_turns([ana, luis], 0, 1)
    connected(luis)
    wire.held = []
    with luis.expect_response("**/move/") as answer, luis.expect_request("**/?version=*"):
        play_a_card(luis)
    assert answer.value.status == 204
    reaches(luis, 2)


def test_a_late_answer_to_one_move_does_not_hold_up_the_next(sit):
    page = sit(["Ana", 1])
    connected(page)
    # The server gets the move, and the page gets no answer.
    page.route("**/move/", lambda route: route.fetch(), times=1)
    play_a_card(page)
    reaches(page, 2)
    play_a_card(page)
    reaches(page, 4)


def test_where_sockets_are_blocked_the_page_polls(pair):
    def block(page):
        page.add_init_script("WebSocket = class extends WebSocket { constructor() { throw 0 } }")

    ana, luis = pair(prepare=block)
    take_turns([ana, luis], 0, 4)
    connected(luis, "polling")
    expect(luis.locator("#reconnecting")).to_be_hidden()
    assert "away" not in ana.inner_text("#seat-1")


def test_late_repeated_and_reordered_updates_never_take_the_table_backwards(server, visit):
    code, *cookies = server.deal("Ana", "Luis")
    players = [visit(f"/t/{code}/", cookies={"guest": cookie}) for cookie in cookies]
    watcher = visit(f"/t/{code}/", prepare=(wire := Wire()), animated=True)
    connected(watcher)
    watcher.evaluate(WATCH_PLIES)
    frames = wire.held = []
    take_turns(players, 0, 5)
    while not any('data-ply="5"' in frame for frame in frames):
        watcher.wait_for_timeout(50)
    # The first starts an animation, and the rest arrive during it.
    for number in (1, 1, 3, 2, 4, 1, 5, 3, 5):
        wire.socket.send(next(frame for frame in frames if f'data-ply="{number}"' in frame))
    wire.held = None
    take_turns(players, 5, 8)
    reaches(watcher, 8)
    plies = watcher.evaluate("plies")
    assert plies == sorted(plies)
    assert watcher.inner_text(".mesa") == players[0].inner_text(".mesa")


@pytest.mark.journey
def test_open_pages_carry_on_by_themselves_after_kill_9(browser):
    with Server() as server, Browsers(browser, server.url) as browsers:
        code, *cookies = server.deal("Ana", "Luis")
        ana, luis = (browsers.visit(f"/t/{code}/", cookies={"guest": each}) for each in cookies)
        take_turns([ana, luis], 0, 3)
        server.kill()
        expect(ana.locator("#reconnecting")).to_be_visible()
        server.start()
        take_turns([ana, luis], 3, 6)
        connected(ana)
        assert browsers.errors == []
