"""Picking cards up by hand: by touch, mouse and keyboard, and without JavaScript."""

from collections import Counter

import pytest
from playwright.sync_api import expect

from game.rules import Ruleset, play, seat_view, start
from tests.browser.helpers import DESKTOP, PHONE, axe_violations, ply, reaches, small_targets

# Its match is short, but has a count.
SEED = f"{282:064x}"
MATCH = {"rules": {"by_eye": True}, "rigged": {"hand": "7o 2o", "mesa": "3e 4b Jc Qe"}}


def gather(page, card, taken, press="click", **options):
    for selector in [
        *([f"#play-{card}"] if card else []),
        *(f"#take-{c}" for c in taken),
        "#gather",
    ]:
        getattr(page, press)(selector, **options)


def places(page):
    return page.evaluate(
        """() => Object.fromEntries([...document.querySelectorAll(".mesa [data-card]")]
        .map(({dataset, parentNode: spot}) => [dataset.card, [spot.offsetLeft, spot.offsetTop]]))"""
    )


def test_a_wrong_pick_is_kept_a_short_one_stands_and_the_rival_claims_by_keyboard(pair):
    ana, luis = pair(MATCH, size=DESKTOP, locale="es")
    gather(ana, "7o", ["3e"])
    expect(ana.locator("#notices")).to_contain_text("One card is no addition")
    expect(ana.locator(".touch:checked")).to_have_count(2)
    assert (axe_violations(ana), small_targets(ana)) == ([], [])
    gather(ana, None, ["4b"])
    reaches(ana, 1)
    reaches(luis, 1)
    for key in ("ArrowRight", "Space", "Escape", "s", "c", "Enter"):
        luis.keyboard.press(key)
    reaches(luis, 2)
    expect(luis.locator(".hand .touch:focus")).to_have_count(1)
    expect(ana.locator("#announcer")).to_contain_text(
        "Luis claims: sota, caballo. You did not take the whole run"
    )
    expect(luis.locator(".touch:checked")).to_have_count(0)


def test_a_card_is_laid_by_its_button_on_a_mesa_that_fits(sit):
    page = sit(["Ana", "Luis"], MATCH, has_touch=True)
    gather(page, "2o", [], "tap")
    expect(page.locator(".mesa [data-card='2o']")).to_be_visible()
    for width, height in (PHONE, PHONE[::-1], DESKTOP):
        page.set_viewport_size({"width": width, "height": height})
        first, last = (page.locator(".slot").nth(n).bounding_box() for n in (0, -1))
        assert 0 <= first["x"] == pytest.approx(width - last["x"] - last["width"], abs=2)


@pytest.mark.journey
def test_without_javascript(sit):
    page = sit(["Ana", "Luis"], MATCH, java_script_enabled=False)
    gather(page, "7o", ["3e", "Jc"])
    expect(page.locator("#notices")).to_contain_text("One card is no addition")
    gather(page, None, ["4b"])
    expect(page.locator(".caption")).to_contain_text(
        "You take 3 + 4 with the 7, and the sota above it."
    )


def test_the_setting_hides_labels_and_previews_at_any_table(sit):
    page = sit(["Ana", 1], {"rigged": MATCH["rigged"]}, size=DESKTOP)
    page.hover("#held-7o")
    expect(page.locator(".slot.target")).to_have_count(2)
    page.click("[popovertarget=menu]")
    page.click("[name=labels][value=off]")
    page.keyboard.press("Escape")
    page.hover("#held-7o")
    expect(page.locator(".takes:visible, .pays:visible, .slot.target, .preview")).to_have_count(0)
    expect(page.locator("#held-7o button")).to_have_accessible_name("7 of oros")


@pytest.mark.journey
def test_two_people_play_a_whole_match_in_which_each_misses_and_each_claims(pair):
    pages = pair({"rules": {"by_eye": True}, "seed": SEED}, has_touch=True, locale="es")
    state, _ = start(Ruleset(by_eye=True), 2, 1, SEED)
    missed, claimed, lay = Counter(), Counter(), {}
    while state.winner is None:
        seat, view = state.turn, seat_view(state, state.turn)
        page, press = pages[seat], ("click", "tap")[seat]
        reaches(page, state.ply)
        while page.locator("dialog:modal").count():
            page.keyboard.press("Enter")
        if seat == 0 and state.hand_number == 1:
            before, lay = lay, places(page)
            assert all(before.get(card, place) == place for card, place in lay.items())
        if view.claims:
            move, card, taken = view.claims[0], None, view.claims[0].cards
            claimed[seat] += len(taken)
        else:
            careless = [each for each in view.legal_plays() if each.missed and missed[seat] < 6]
            made = max(careless or view.legal_plays(), key=lambda p: (p.points, len(p.takes)))
            move, card, taken = made.move, made.move.card, made.takes
            missed[seat] += len(made.most_missed)
        gather(page, card, taken, press, force=True)
        state, _ = play(state, move)

    assert all(missed[seat] and claimed[seat] for seat in (0, 1))
    while pages[0].locator("#result").count() == 0 or pages[0].locator("dialog:modal").count():
        reaches(pages[0], state.ply)
        pages[0].keyboard.press("Escape")
    for seat, side in enumerate(pages[0].locator(".podium > p").all()):
        expect(side).to_contain_text(f"Cards missed: {missed[seat]} Cards claimed: {claimed[seat]}")
    assert ply(pages[0]) == state.ply
