"""The teaching pages, used as a newcomer uses them on a phone."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from game.learn.course import LESSONS
from tests.browser.helpers import PHONE, axe_violations, follow, play_on, ply, small_targets, tap


def overflow(page):
    root = "document.documentElement"
    return page.evaluate(f"[{root}.scrollWidth - innerWidth, {root}.scrollHeight - innerHeight]")


def assert_usable(page):
    assert axe_violations(page) == []
    assert small_targets(page) == []
    assert overflow(page)[0] <= 0


def bottom_of(page, selector):
    box = page.locator(selector).bounding_box()
    return box["y"] + box["height"]


def solo_table(visit, **options):
    page = visit("/", **options)
    follow(page.locator(".button.huge"))
    page.wait_for_selector(".pick, #result")
    # Now and then four of a kind ends a match before its first move.
    return page if page.locator(".pick").count() else solo_table(visit, **options)


@pytest.mark.journey
def test_a_newcomer_finishes_every_lesson_and_starts_a_match(visit):
    page = visit("/", locale="es")
    assert bottom_of(page, ".offer") <= PHONE[1]
    page.click(".offer a")
    for slug, lesson in LESSONS.items():
        for number, step in enumerate(lesson.steps, 1):
            page.wait_for_url(f"**/learn/{slug}/{number}/")
            mesa_ends = bottom_of(page, ".mesa")
            tap(page, next(iter(step.wrong)))
            page.wait_for_selector(".coach.wrong")
            tap(page, step.right.split()[0])
            if slug == "count":
                page.locator("dialog:modal button").click()
            expect(page.locator(".onward")).to_be_focused()
            assert (bottom_of(page, ".mesa"), overflow(page)) == (mesa_ends, [0, 0])
            page.keyboard.press("Enter")
    page.wait_for_url("**/t/*/")
    expect(page.locator("#seat-1")).to_contain_text("Cuy")
    page.goto("/")
    expect(page.locator(".offer")).to_have_count(0)


def test_the_labels_under_the_hand_fit_beside_their_neighbours(visit):
    page = visit("/learn/race/1/", locale="es")
    expect(page.locator(".takes > b")).to_have_text("2 formas")
    assert page.locator(".takes > b").evaluate("(each) => each.scrollWidth <= each.clientWidth")
    boxes = [each.bounding_box() for each in page.locator(".takes > b, .takes svg").all()]
    assert all(one["x"] + one["width"] <= other["x"] for one, other in pairwise(boxes))


def test_the_drill_plays_a_deal_and_then_marks_the_answers(visit):
    page = visit("/learn/drill/7/1/")
    page.get_by_role("link", name="Watch the deal").click()
    follow(page.get_by_role("link", name="Say what is left"))
    for group in page.get_by_role("radiogroup").all():
        group.get_by_label("4").check()
    follow(page.get_by_role("button", name="Check my count"))
    expect(page.locator("h1")).to_have_text("0 of 3 right")
    assert_usable(page)


def test_the_offer_can_be_declined(visit):
    page = visit("/")
    page.click(".offer button")
    expect(page.locator(".offer")).to_have_count(0)
    page.reload()
    expect(page.locator(".offer")).to_have_count(0)


def test_the_sandbox_answers_each_tap_and_its_address_keeps_the_position(visit):
    page = visit("/learn/sandbox/")
    expect(page.locator(".way")).to_have_count(2)
    page.uncheck("[name=mesa][value='5']")
    expect(page.locator(".way")).to_have_count(1)
    expect(page.locator("#answer")).not_to_contain_text("just laid")
    page.check("[name=mesa][value='A']")
    page.check("[name=card][value='6']")
    expect(page.locator("#answer")).to_contain_text("1 + 2 + 3 = 6.")
    page.check("[name=rules][value=quito]")
    expect(page).to_have_url(re.compile(r"\?mesa=A236&card=6&score=0&rules=quito$"))
    page.reload()
    expect(page.locator("#answer")).to_contain_text("Not 1 + 2 + 3")

    follow(page.locator("#tabs a:not([aria-current])"))
    page.fill("[name=pile]", "25")
    expect(page.locator("#answer")).to_contain_text("25 cards: 6 + 5 = 11, rounded up to 12.")
    page.fill("[name=score]", "30")
    expect(page.locator("#answer")).to_contain_text("with 30 points or more")


def test_the_rules_page_fits_the_idea_on_one_screen_and_follows_the_preset(visit):
    page = visit("/rules/", locale="es")
    assert bottom_of(page, ".earnings") <= PHONE[1]
    page.check("[name=rules][value=quito]")
    expect(page.locator("#answer")).to_contain_text("nunca tres")
    expect(page).to_have_url(re.compile(r"\?rules=quito$"))


def test_a_hint_points_at_a_card_until_it_is_played(visit):
    page = solo_table(visit)
    page.click("#ask-hint button")
    expect(page.locator("#notices")).to_contain_text("marked as assisted")
    expect(page.locator(".caption .hint")).to_be_visible()
    expect(page.locator(".pick.hinted")).to_have_count(1)
    before = ply(page)
    page.click(".pick.hinted")
    expect(page.locator("#table")).to_have_attribute("data-ply", str(before + 2))
    expect(page.locator(".hinted, .caption .hint")).to_have_count(0)


def test_the_tracker_keeps_up_survives_a_reload_and_covers_nothing(visit):
    page = solo_table(visit)
    page.click("#ask-tracker button")
    expect(page.locator(".tally")).to_have_count(10)
    play_on(page, until=lambda: ply(page) >= 4 and page.locator(".pick").count())
    expect(page.locator(".tally .played")).to_have_count(ply(page))
    page.reload()
    expect(page.locator(".tally .played")).to_have_count(ply(page))
    assert bottom_of(page, "#tracker") <= page.locator("#table").bounding_box()["y"]
    assert overflow(page) == [0, 0]
    assert_usable(page)
    page.click("#ask-tracker button")
    expect(page.locator("#tracker")).to_be_hidden()


@pytest.mark.parametrize("locale", ["en", "es"])
def test_the_rules_panel_opens_without_leaving_the_table(visit, locale):
    page = solo_table(visit, locale=locale)
    address = page.url
    page.click("[data-drawer=rules]")
    expect(page.locator("#rules .idea")).to_have_css("display", "grid")
    assert_usable(page)
    page.keyboard.press("Escape")
    expect(page.locator("#rules")).to_be_hidden()
    assert page.url == address


@pytest.mark.parametrize("locale", ["en", "es"])
def test_every_page_is_accessible_and_fits_a_phone(visit, locale):
    page = visit("/learn/", locale=locale)
    assert_usable(page)
    for path in (
        "/rules/",
        "/about/",
        "/learn/partner/1/6o:6b/",
        "/learn/teamwork/1/",
        "/learn/drill/7/1/",
        "/learn/drill/7/3/questions/",
        "/me/progress/",
        "/learn/sandbox/",
        "/learn/sandbox/count/",
        "/bots/",
    ):
        page.goto(path)
        assert_usable(page)
