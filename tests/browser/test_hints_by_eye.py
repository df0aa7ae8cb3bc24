from playwright.sync_api import expect


def test_a_hint_marks_every_card_to_touch_and_picks_none_up(sit):
    rigged = {"hand": "7o 2c Ae Kb 6e", "mesa": "3e 4b Jc Qe"}
    page = sit(["Ana", 1], {"rules": {"by_eye": True}, "rigged": rigged})
    page.click("#ask-hint button")
    expect(page.locator(".caption .hint")).to_contain_text("Take the run too: sota, caballo.")
    expect(page.locator(".mesa .hinted")).to_have_count(4)
    expect(page.locator(".hand .hinted")).to_have_value("7o")
    expect(page.locator(".touch:checked")).to_have_count(0)
