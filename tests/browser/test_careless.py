"""Whole matches by a hurried thumb. Every card in the record must be one that was aimed at."""

from random import Random

import pytest

from game.rules import PRESETS, play, start
from tests.browser.helpers import (
    DESKTOP,
    NEXT_STEP,
    PHONE,
    SETTLE_MS,
    let_pass,
    middle,
    ply,
    posts,
    stop_clock,
)

TAPS_A_MATCH = 400


class Thumb:
    def __init__(self, page, seed, pause):
        self.page, self.random, self.pause = page, Random(seed), pause
        self.aimed, self.slips = {}, set()

    def tap(self, point, is_double=False):
        self.page.touchscreen.tap(*point)
        if is_double:
            self.slips.add("double tap")
            self.page.wait_for_timeout(60)
            self.pause(self.random.randint(90, 190))
            self.page.touchscreen.tap(*point)

    def any_of(self, selector):
        return f"{selector} >> nth={self.random.randrange(self.page.locator(selector).count())}"

    def step(self):
        """Looks at the table, and acts. Returns whether the match goes on."""
        state = self.page.wait_for_function(NEXT_STEP).json_value()
        self.pause(SETTLE_MS)
        if state == "sheet":
            self.tap(middle(self.page, "dialog:modal button"), is_double=True)
        elif state == "play":
            acts = [self.play_a_card] * 7 + [self.open_a_drawer] * 2 + [self.go_back]
            self.random.choice(acts)()
        return state != "over"

    def play_a_card(self):
        page = self.page
        choices = "summary.pick" if page.locator("summary.pick").count() else ".pick"
        card = self.any_of(f"{choices} [data-card]")
        point, name = middle(page, card), page.get_attribute(card, "data-card")
        if choices == ".pick":
            self.aimed[ply(page)] = name
            return self.tap(point, is_double=self.random.random() < 0.6)
        self.tap(point)
        if not page.locator("[open] .ways").count():
            # The deal was still landing.
            return None
        self.pause(SETTLE_MS)
        box = page.locator(self.any_of("[open] .ways button")).bounding_box()
        x, bottom = box["x"] + box["width"] / 2, box["y"] + box["height"]
        # With no card below the button, the browser may take a near miss for a tap on it.
        self.aimed[ply(page)] = name
        # Not every time, since a tap on the card itself puts it back.
        if self.random.random() < 0.6:
            self.slips.add("near miss")
            self.tap((x, bottom + 10))
        if page.locator("[open] .ways").count():
            self.tap((x, bottom - 10), is_double=True)
        return None

    def open_a_drawer(self):
        page = self.page
        self.tap(middle(page, self.random.choice(["#menu-tool", "[data-drawer=log]"])))
        box = page.wait_for_selector(".drawer:popover-open").bounding_box()
        self.pause(SETTLE_MS)
        behind = ".assist .tool" if box["x"] < 50 else ".pick"
        self.slips.add("drawer")
        self.tap(middle(page, behind), is_double=self.random.random() < 0.5)
        page.wait_for_selector(".drawer:popover-open", state="detached")

    def go_back(self):
        point = middle(self.page, self.any_of(".pick"))
        self.page.goto("/")
        self.page.go_back()
        self.slips.add("back")
        self.tap(point)


def played_by_the_first_seat(record):
    state, _ = start(PRESETS["clasico"], record["seats"], record["dealer"], record["seed"])
    cards = {}
    for move in record["moves"]:
        if state.turn == 0:
            cards[state.ply] = move[:2]
        state, _ = play(state, move)
    return cards


@pytest.mark.parametrize(("seed", "bots", "size"), [(1, [1], PHONE), (3, [1, 1, 1], DESKTOP)])
@pytest.mark.journey
def test_every_card_in_the_record_was_aimed_at(sit, seed, bots, size):
    match = {"seed": f"{seed:02}" * 32}
    options = {"has_touch": True, "prepare": stop_clock}
    page = sit(["Ana", *bots], match, size=size, **options)
    table, sent = page.url, posts(page)
    thumb = Thumb(page, seed, lambda ms: let_pass(page, ms))
    assert not all(thumb.step() for _ in range(TAPS_A_MATCH)), "the match did not end"
    record = page.request.get(f"{table}record.json").json()
    assert played_by_the_first_seat(record) == thumb.aimed
    assert set(sent) == {"move"}
    assert thumb.slips >= {"double tap", "drawer", "back"}
