import json

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import DESKTOP, PHONE, axe_violations, small_targets
from tests.replays.matches import whole_record


def is_sound(page):
    fits = page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert (axe_violations(page), small_targets(page), fits) == ([], [], True)


@pytest.fixture(scope="module")
def match(server):
    return server.deal("Ana", "W" * 24, "Luis", 3, moves=whole_record(4).moves)


@pytest.mark.parametrize(("locale", "size"), [("es", PHONE), ("en", DESKTOP)])
def test_the_profile_is_accessible_and_fits_empty_and_full(visit, match, locale, size):
    is_sound(visit("/me/", size, locale=locale))
    page = visit("/me/", size, cookies={"guest": match[1]}, locale=locale)
    page.locator("#statistics > summary").click()
    page.locator("#history summary").click()
    is_sound(page)
    page.goto("/me/delete/")
    is_sound(page)


def test_renaming_downloading_and_deleting(visit, match):
    code, _, _, luis = match
    page = visit("/me/settings/", cookies={"guest": luis})
    page.get_by_label("Your name").fill("Lucho")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_contain_text("Saved")

    page.get_by_role("link", name="Data", exact=True).click()
    page.get_by_role("link", name="Delete my data").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download all my data").click()
    data = json.loads(download.value.path().read_text(encoding="utf-8"))
    assert (data["name"], data["matches"][0]["code"]) == ("Lucho", code)

    page.get_by_label("I understand").check()
    page.get_by_role("button", name="Delete my data").click()
    expect(page.get_by_role("heading", name="You have not finished a match")).to_be_visible()


def test_back_does_not_tick_the_box_for_the_phones_next_player(server, visit):
    _, ana, luis = server.deal("Ana", "Luis")
    page = visit("/me/delete/", cookies={"guest": f"{luis}.{ana}"})
    expect(page.locator("form .listing")).to_contain_text("Ana")
    page.check("[name=confirm]")
    page.context.add_cookies([{"name": "guest", "value": luis, "url": server.url}])
    page.get_by_role("button", name="Delete my data").click()
    expect(page.get_by_text("Nothing was changed")).to_be_visible()
    page.go_back()
    expect(page.locator("form .listing")).to_contain_text("Luis")
    expect(page.locator("[name=confirm]")).not_to_be_checked()
