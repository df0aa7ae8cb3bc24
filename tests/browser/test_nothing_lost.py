"""What a player typed, chose or earned is kept and explained, on a slow line too."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from game.rules import Counted, RondaCalled
from tests.browser.helpers import DESKTOP, Browsers, play_a_card, ply, reaches
from tests.harness.factories import find_moment
from tests.harness.server import Server


def hold(page, pattern):
    """Requests pile up in the list, until the test lets them go."""
    routes = []
    page.route(pattern, lambda route: routes.append(route))
    return routes


def next_of(page, routes):
    for _ in range(1000):
        if routes:
            break
        page.wait_for_timeout(10)
    return routes.pop(0)


def copy_database(source, target):
    with closing(sqlite3.connect(source)) as one, closing(sqlite3.connect(target)) as other:
        one.backup(other)


def pressed(page, name):
    return page.locator(f".settings [name={name}][aria-pressed=true]")


def test_the_count_leaves_the_keyboard_to_someone_who_is_typing(pair):
    moment = find_moment(lambda state, events: Counted in map(type, events) and state.mesa == ())
    ana, luis = pair(moment | {"moves": moment["moves"][:-1]})
    mover, writer = (ana, luis) if ana.locator(".pick").count() else (luis, ana)
    writer.click("#talk-tool")
    writer.get_by_label("Message").press_sequentially("qué")
    play_a_card(mover)
    expect(writer.locator("dialog[open]")).to_contain_text("The count")
    writer.keyboard.type(" mala suerte")
    expect(writer.get_by_label("Message")).to_have_value("qué mala suerte")
    writer.get_by_role("button", name="Continue").click()
    expect(writer.locator("dialog")).to_have_count(0)


def test_what_is_typed_while_a_message_is_on_its_way_is_kept(pair):
    _, luis = pair()
    routes, box = hold(luis, "**/say/"), luis.get_by_label("Message")
    luis.click("#talk-tool")
    box.press_sequentially("hola\nqué tal")
    next_of(luis, routes).continue_()
    expect(luis.locator("#remarks .said")).to_have_text("hola")
    expect(box).to_have_value("qué tal")
    box.press_sequentially("\nbien")
    next_of(luis, routes).abort()
    expect(box).to_have_value("qué tal bien")


def test_a_notice_is_drawn_over_an_open_drawer(sit):
    page = sit(["Ana", 1])
    routes = hold(page, "**/move/")
    play_a_card(page)
    page.click("#menu-tool")
    next_of(page, routes).fulfill(status=500)
    notice = page.locator("#notices .notice:visible")
    expect(notice).to_contain_text("did not reach the server")
    assert notice.evaluate(
        """(notice) => {
        notice.style.pointerEvents = "auto";
        const {x, width, bottom} = notice.getBoundingClientRect();
        const over = document.elementsFromPoint(x + width / 2, bottom - 3);
        return over[0] === notice && over.includes(document.querySelector("#menu"));
    }"""
    )


def test_an_opening_ronda_is_explained_on_a_page_that_came_after_the_first_play(pair):
    def has_ronda(state, events):
        return RondaCalled in map(type, events) and state.ply == 0

    moment = find_moment(has_ronda, within=0)
    ana, luis = pair(moment, animated=True)
    play_a_card(ana)
    reaches(ana, 1)
    luis.reload()
    expect(luis.locator(".toast.ronda")).to_contain_text("+4")
    expect(luis.locator(".caption")).to_contain_text("onda")


def test_a_move_whose_answer_was_lost_is_shown_as_played(sit):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page = sit(["Ana", "Luis"])
    page.route("**/move/", lose_the_answer)
    play_a_card(page)
    reaches(page, 1)
    expect(page.locator(".held")).to_have_count(4)
    assert page.locator("#notices .notice:visible").count() == 0


def test_an_open_page_follows_a_server_that_was_restored(browser, tmp_path):
    with Server() as server, Browsers(browser, server.url) as browsers:
        code, cookie = server.deal("Ana", 1)
        page = browsers.visit(f"/t/{code}/", cookies={"guest": cookie})
        database, copy = server.folder / "cuarenta.sqlite3", tmp_path / "backup.sqlite3"
        copy_database(database, copy)
        for number in (2, 4):
            play_a_card(page)
            reaches(page, number)
        server.kill()
        copy_database(copy, database)
        server.start()
        reaches(page, 0)
        expect(page.locator("#notices")).to_contain_text("gone back to an earlier point")
        play_a_card(page)
        reaches(page, 2)


def test_two_settings_chosen_on_a_slow_line_are_both_kept(sit):
    page = sit(["Ana", 1])
    routes = hold(page, "**/settings/")
    page.click("#menu-tool")
    for name in ("Fast", "Muted"):
        page.get_by_role("button", name=name).click()
    for _ in range(2):
        route = next_of(page, routes)
        route.fulfill(response=route.fetch(max_redirects=0))
    page.reload()
    expect(page.locator("html[data-pace=fast][data-sound=off]")).to_have_count(1)


@pytest.mark.parametrize(("name", "value"), [("pace", "fast"), ("deck", "french")])
def test_a_setting_that_was_not_saved_says_so_and_goes_back(sit, name, value):
    page = sit(["Ana", 1])
    page.route("**/settings/", lambda route: route.abort())
    page.click("#menu-tool")
    before = pressed(page, name).get_attribute("value")
    page.click(f".settings [name={name}][value={value}]")
    expect(page.get_by_role("alert")).to_have_text("That was not saved. Try again.")
    expect(pressed(page, name)).to_have_attribute("value", before)


def test_changing_deck_and_language_keeps_the_settings_open_and_the_history_short(sit):
    page = sit(["Ana", 1])
    entries = page.evaluate("history.length")
    page.click("#menu-tool")
    for name, value in (("deck", "french"), ("language", "es")):
        with page.expect_event("load"):
            page.click(f".settings [name={name}][value={value}]")
        expect(page.locator(f".settings [value={value}][aria-pressed=true]")).to_be_focused()
    assert page.get_attribute("html", "lang") == "es"
    assert page.evaluate("history.length") == entries


def test_after_back_the_home_page_shows_the_rules_that_it_will_play_by(visit):
    page = visit("/")
    page.click("#options > summary")
    page.get_by_label("Quito", exact=True).check()
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_selector("#table")
    page.go_back()
    expect(page.locator("[name=rules][value=quito]")).to_be_checked()
    expect(page.locator("#what-play-does")).to_contain_text("Quito")
    expect(page.locator(".resume")).to_have_count(1)
    for words in page.locator("[data-presets] option:checked").all_text_contents():
        assert words.endswith("(Quito)")


def test_the_keyboard_reaches_the_hand_at_once_and_keeps_its_place_after_a_choice(sit):
    match = {"rigged": {"hand": "5o 7o", "mesa": "2c 3e 5b Kb", "last": "Kb"}}
    page = sit(["Ana", 1], match, size=DESKTOP)
    page.keyboard.press("ArrowRight")
    expect(page.locator("#held-5o .pick")).to_be_focused()
    for key in ("Enter", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#held-7o .pick")).to_be_focused()
    assert ply(page) == 2
