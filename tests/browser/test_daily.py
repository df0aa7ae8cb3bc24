import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import DESKTOP, PHONE, axe_violations, follow, play_on, small_targets
from tests.daily.moments import FROZEN
from tests.harness.server import Server

FAMILY = """
import json
from game.players.signing import signed
from django.conf import settings
from tests.daily.helpers import *
settings.ALLOWED_HOSTS.append("testserver")
family = [PlayerClient(name) for name in ("Ana", "W" * 24, "Luis")]
path = circle_of(*family, title="W" * 40)
score(family[0], 12), score(family[1], -20), score(family[0], 2, "2026-12-14")
print(json.dumps([signed(family[0].id), path]))
"""


@pytest.fixture(scope="module")
def server():
    with Server(**FROZEN) as running:
        yield running


@pytest.fixture(scope="module")
def family(server):
    """Ana's cookie, and the path of her circle."""
    return json.loads(server.python(FAMILY))


def test_from_the_home_page_to_the_copied_share_text(visit, server):
    permissions = ["clipboard-read", "clipboard-write"]
    page = visit("/", timezone_id="Australia/Sydney", permissions=permissions)
    page.get_by_role("link", name="Daily", exact=True).click()
    page.get_by_role("button", name="Play", exact=True).click()
    play_on(page)
    follow(page.get_by_role("link", name="Standings"))

    # The real top level works par out, and the page shows it without a reload.
    expect(page.locator("#par")).to_contain_text("with your cards", timeout=120_000)
    expect(page.locator("#field")).to_contain_text("You are the first to finish today")
    page.get_by_role("button", name="Copy the result").click()
    expect(page.get_by_role("button", name="Copied!")).to_be_visible()
    title, result, *grid, link = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert (title, link) == ("Cuarenta #16", f"{server.url}/daily/2026-12-16/")
    assert page.locator(".final").inner_text() in result
    assert result.endswith(f"par {page.locator('#par-figure').inner_text()}")
    assert len(grid) == page.locator(".deals tr").count()
    assert all(re.fullmatch(r"[🟩🟥⬜]{1,4} \d+–\d+", row) for row in grid)


def test_a_phone_shares_by_its_share_sheet(visit, family):
    sheet = "navigator.share = async (data) => { window.shared = data.text }"
    page = visit(
        "/daily/", cookies={"guest": family[0]}, prepare=lambda p: p.add_init_script(sheet)
    )
    page.get_by_role("button", name="Share").click()
    assert re.match(r"Cuarenta #16\nI won \S+ \(\+12\)", page.evaluate("window.shared"))


def test_the_countdown_ignores_the_browsers_date_and_ends_in_a_new_deal(visit):
    page = visit(
        "/daily/",
        animated=True,
        timezone_id="Europe/Madrid",
        prepare=lambda page: page.clock.install(time="2031-05-05T23:00:00"),
    )
    page.clock.fast_forward("10:30:00")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"01:(30|29):\d\d"))
    expect(page.locator("#new-deal")).to_be_hidden()
    page.clock.fast_forward("02:00:00")
    expect(page.get_by_role("timer")).to_have_text("00:00:00")
    expect(page.get_by_role("link", name="A new deal is ready")).to_be_visible()


def test_a_circle_is_made_joined_and_left_without_javascript(visit):
    maker = visit("/circles/", java_script_enabled=False)
    maker.get_by_label("The circle’s name").fill("La oficina")
    maker.get_by_label("Your name").fill("Rosa")
    maker.get_by_role("button", name="Create the circle").click()
    friend = visit(maker.locator("#circle-link").inner_text(), java_script_enabled=False)
    friend.get_by_label("Your name").fill("Pepe")
    friend.get_by_role("button", name="Join the circle").click()
    expect(friend.locator("#circle-day bdi")).to_have_text(["Rosa", "Pepe"])
    friend.get_by_text("Leave the circle").click()
    friend.get_by_role("button", name="Yes, leave it").click()
    expect(friend.get_by_text("You have left the circle.")).to_be_visible()


@pytest.mark.parametrize(("language", "size"), [("es", PHONE), ("en", DESKTOP)])
def test_every_page_is_accessible_and_fits(visit, family, language, size):
    cookie, circle = family
    member = visit("/daily/", size, cookies={"guest": cookie}, locale=language)
    stranger = visit("/daily/", size, locale=language)
    for page, path in [
        *((member, path) for path in ("/daily/", "/daily/archive/", "/circles/", circle)),
        *((stranger, path) for path in ("/daily/", circle)),
    ]:
        page.goto(path)
        page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        assert (axe_violations(page), small_targets(page)) == ([], []), path
        assert page.evaluate("document.documentElement.scrollWidth") == size[0], path
