from playwright.sync_api import expect

from tests.browser.helpers import axe_violations, small_targets

THREE_DAYS = """
from datetime import timedelta
from django.conf import settings
from game.daily import clock
from tests.daily.helpers import PlayerClient, score
settings.ALLOWED_HOSTS.append("testserver")
guest, now = PlayerClient(), clock.now()
for days in (2, 1, 0):
    clock.now = lambda: now - timedelta(days=days)
    score(guest, 6)
print(guest.cookies["guest"].value)
"""


def test_a_streak_goes_from_guest_to_account_to_a_wiped_browser_and_back(server, visit):
    page = visit("/daily/", cookies={"guest": server.python(THREE_DAYS)})
    expect(page.get_by_text("Your streak of 3 days")).to_be_visible()
    page.get_by_role("link", name="Make an account").click()
    assert axe_violations(page) == small_targets(page) == []
    page.get_by_label("Username").fill("Lobo77")
    page.get_by_label("Password", exact=True).fill("tres tristes tigres")
    page.get_by_role("button", name="Make my account").dblclick()
    code = page.locator("[data-recovery-code]").inner_text()
    assert axe_violations(page) == []
    page.get_by_role("link", name="I have saved it").click()
    streak = page.locator(".streak").inner_text()

    page.context.clear_cookies()
    page.goto("/me/")
    page.get_by_role("link", name="Sign in").first.click()
    page.get_by_role("link", name="I forgot my password").click()
    page.get_by_label("Username").fill("lobo77")
    page.get_by_label("Recovery code").fill(code)
    page.get_by_label("New password").fill("un trigal entero")
    page.keyboard.press("Enter")
    expect(page.locator("[data-recovery-code]")).not_to_have_text(code)
    page.goto("/daily/")
    assert "3" in streak
    assert page.locator(".streak").inner_text() == streak


def test_back_to_a_refused_form_shows_the_form_and_not_the_browsers_error(visit):
    page = visit("/account/login/")
    page.get_by_label("Username").fill("nadie")
    with page.expect_event("load"):
        page.get_by_label("Password", exact=True).press_sequentially("un trigal\n")
    page.get_by_role("link", name="I forgot my password").click()
    page.wait_for_url("**/recover/**")
    page.go_back()
    expect(page.get_by_role("button", name="Sign in")).to_be_visible()
