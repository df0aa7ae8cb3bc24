import json
import re

import pytest
from playwright.sync_api import expect

from game.rules import PRESETS, play, record_to_json, seat_view, start
from tests.benchmarks.reviews import careless_record
from tests.browser.helpers import (
    DESKTOP,
    PHONE,
    axe_violations,
    follow,
    play_on,
    ply,
    small_targets,
    tap,
)
from tests.harness.factories import SEED
from tests.replays.matches import states_of, whole_record

FITS = "document.documentElement.scrollWidth <= innerWidth"


@pytest.fixture(scope="module")
def match(server):
    """The address of a four-seat match's replay, and the cookie of its first seat."""
    code, cookie = server.deal("Ana", 2, 2, 2, moves=whole_record(4).moves)
    return f"/t/{code}/replay/", {"guest": cookie}


def at(page, number):
    expect(page.locator("#table")).to_have_attribute("data-ply", str(number))


def cards(page):
    return set(page.locator("[data-card]").evaluate_all("all => all.map(c => c.dataset.card)"))


def careless_moves():
    """All but the last moves of a match in which seat 0 always takes as little as it can."""
    (state, _), moves = start(PRESETS["clasico"], 2, 1, SEED), []
    while state.winner is None:
        plays = seat_view(state, state.turn).legal_plays()
        chosen = (max if state.turn else min)(plays, key=lambda p: (p.points, len(p.takes)))
        moves.append(str(chosen.move))
        state, _ = play(state, chosen.move)
    return moves[:-4]


def test_from_the_end_of_a_match_to_retrying_its_worst_move(server, visit):
    code, cookie = server.deal("Ana", 1, moves=careless_moves())
    page = visit(f"/t/{code}/", cookies={"guest": cookie})
    play_on(page)
    follow(page.get_by_role("link", name="Replay and review"))
    page.locator("#verdict").get_by_role("button", name="Review the match").click()
    expect(page.locator("#review progress")).to_be_in_viewport()

    worst = page.locator(".moments li").first
    expect(worst).to_contain_text("Better:", timeout=150_000)
    expect(page.locator("#verdict")).to_contain_text("Played:")
    assert (axe_violations(page), small_targets(page)) == ([], [])
    number = int(worst.locator("b").first.inner_text().removeprefix("Move "))
    worst.get_by_role("link", name="Show it").click()
    at(page, number - 1)
    expect(page.locator("#verdict .better")).to_be_in_viewport()
    position = cards(page)

    follow(worst.get_by_role("button", name="Try it again"))
    expect(page.locator(".pick").first).to_be_attached()
    assert code not in page.url
    assert (ply(page), cards(page)) == (number - 1, position)
    play_on(page, until=lambda: ply(page) > number)
    assert ply(page) >= number


def test_one_button_goes_through_the_mistakes(server, visit):
    record = careless_record()
    code, cookie = server.deal("Ana", 1, seed=record.seed, moves=record.moves[:4])
    page = visit(f"/t/{code}/", cookies={"guest": cookie})
    with page.expect_event("load"):
        page.evaluate("document.querySelector('.resign form').requestSubmit()")
    page.get_by_role("button", name="Practise your mistakes").click()
    expect(page.locator("#coach")).to_contain_text("Find a better move.", timeout=60_000)
    assert (axe_violations(page), small_targets(page)) == ([], [])
    before = ply(page)
    tap(page, record.moves[before])
    expect(page.locator(".coach.wrong")).to_contain_text("played in the match")
    for move in page.locator("[name=move]").evaluate_all("(all) => all.map((each) => each.value)"):
        if not page.locator(".onward").count():
            tap(page, move)
            page.wait_for_selector(".card.gone", state="detached")
    expect(page.locator(".coach.right")).to_be_visible()
    assert ply(page) == before + 1
    follow(page.locator(".onward"))
    assert page.url.endswith("/practice/2/")


def test_buttons_keys_and_the_slider_step_and_the_address_follows(visit, match):
    path, cookies = match
    page, states = visit(path, DESKTOP, cookies=cookies), states_of(whole_record(4))
    page.get_by_role("link", name="Next move").click()
    at(page, 1)
    for _ in range(6):
        page.keyboard.press("ArrowRight")
    # The way there passes move 7 too, so wait for the far end before turning back.
    expect(page).to_have_url(re.compile(r"\?move=8&seat=0$"))
    page.keyboard.press("ArrowLeft")
    expect(page).to_have_url(re.compile(r"\?move=7&seat=0$"))
    assert cards(page) == {*states[6].hands[0], *states[6].mesa}

    page.get_by_role("slider").fill("25")
    at(page, 25)
    follow(page.get_by_role("link", name="All hands"))
    expect(page.get_by_role("link", name="Hide hands")).to_be_visible()
    assert cards(page) == set(states[25].mesa).union(*states[25].hands)
    page.keyboard.press("End")
    expect(page.locator("#verdict")).to_contain_text("ended it")
    expect(page).to_have_url(re.compile(rf"\?after={len(states) - 1}&"))
    page.reload()
    at(page, len(states) - 1)


def test_asking_for_the_review_keeps_the_move(visit):
    page = visit("/replay/", DESKTOP)
    record = record_to_json(whole_record())
    page.get_by_label("Or paste its text").fill(json.dumps(record | {"moves": record["moves"][:3]}))
    page.get_by_role("button", name="Replay it").click()
    page.wait_for_url(re.compile(r"/replay/\w+/"))
    page.get_by_role("slider").fill("2")
    at(page, 2)
    page.locator("#review").get_by_role("button", name="Review the match").click()
    expect(page).to_have_url(re.compile(r"\?move=3&.*#review$"))
    at(page, 2)


def test_playing_through_flies_the_cards_and_stops_at_the_end(visit, match):
    path, cookies = match
    last = len(whole_record(4).moves)
    page = visit(f"{path}?move={last - 1}", animated=True, cookies=cookies | {"prefs": "pace:fast"})
    page.get_by_role("button", name="Play through").click()
    page.wait_for_selector("#effects .card", state="attached")
    at(page, last)
    expect(page.locator("#autoplay")).to_have_attribute("aria-pressed", "false")


def test_a_step_that_fails_says_so_and_can_be_made_again(visit, match):
    page = visit(match[0])
    page.route("**/replay/?*", lambda route: route.abort(), times=1)
    page.keyboard.press("ArrowRight")
    expect(page.locator("#notices")).to_contain_text("did not reach the server")
    page.keyboard.press("ArrowRight")
    at(page, 1)


def test_without_javascript_links_and_the_slider_still_step(visit, match):
    page = visit(match[0], java_script_enabled=False)
    page.get_by_role("link", name="Next move").click()
    at(page, 1)
    page.get_by_role("slider").focus()
    page.keyboard.press("ArrowRight")
    page.get_by_role("button", name="Go").click()
    at(page, 2)


def test_a_file_is_uploaded_and_an_oversized_one_is_refused(visit, tmp_path):
    page = visit("/replay/")

    def send(content):
        page.goto("/replay/")
        (file := tmp_path / "acta.json").write_bytes(content)
        page.get_by_label("Choose the file").set_input_files(file)
        page.get_by_role("button", name="Replay it").click()

    send(b" " * 50_400_000)
    expect(page.locator("main")).to_contain_text("the limit is 48 MB")
    send(json.dumps(record_to_json(whole_record())).encode())
    at(page, 0)


@pytest.mark.parametrize(("locale", "size"), [("es", PHONE), ("en", DESKTOP)])
def test_the_pages_are_accessible_and_fit(visit, match, locale, size):
    path, cookies = match
    page = visit(f"{path}?move=3&open=1", size, cookies=cookies, locale=locale)
    for part in ("#score", ".mesa", "#hand", "#verdict", ".transport"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    for following in (f"{path}fairness/", "/replay/", None):
        assert (axe_violations(page), small_targets(page), page.evaluate(FITS)) == ([], [], True)
        if following:
            page.goto(following)
