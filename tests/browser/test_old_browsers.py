"""Chromium without popovers stands for a browser that is too old for the scripts."""

from playwright.sync_api import expect

from tests.browser.helpers import axe_violations, reaches


def too_old(page):
    page.add_init_script("delete HTMLElement.prototype.showPopover")
    # It reloads only when the test lets time pass, and so never under one of its steps.
    page.clock.install(time="2030-01-01")
    page.clock.pause_at("2030-01-02")


def test_it_runs_no_script_and_plays_by_forms_on_a_table_that_reloads(pair):
    ana, luis = pair(prepare=too_old)
    assert (luis.evaluate("typeof htmx"), ana.evaluate("typeof htmx")) == ("undefined", "object")
    expect(luis.locator(".too-old")).to_contain_text("too old")
    ana.locator(".pick").first.click()
    reaches(ana, 1)
    luis.clock.run_for(2000)
    reaches(luis, 1)
    for part in (".mesa", ".caption", "#hand"):
        expect(luis.locator(part)).to_be_in_viewport(ratio=1)

    # A reload waits for whoever is writing.
    luis.get_by_label("Message").fill("hola")
    luis.clock.run_for(60_000)
    luis.clock.resume()
    assert axe_violations(luis) == []
    luis.clock.pause_at("2030-01-03")
    with luis.expect_navigation():
        luis.get_by_role("button", name="Send").click()
    expect(ana.locator(".bubble").last).to_contain_text("hola")
    luis.locator("button.pick").first.click()
    reaches(ana, 2)
