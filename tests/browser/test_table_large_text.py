"""With the browser's text at 150% and 200%, in Spanish, the table's text grows and stays whole."""

import pytest

from tests.browser.helpers import DESKTOP, PHONE, covered, large_text

NAMES = ["Ana", "María Fernanda", 1, "Juan Sebastián"]
FULL = {"hand": "7o 5o Ao Ko 2o", "mesa": "Ab 2c 3e 4b 5b 6c 7e Jc Qe", "last": "Qe"}
CUT_OFF = """() => {
    const found = document.documentElement.scrollWidth > innerWidth ? ["the page"] : [];
    const texts = document.createTreeWalker(document.querySelector("#stage"), NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const {data, parentElement: parent} = texts.currentNode;
        if (!data.trim() || !parent.checkVisibility()) continue;
        if (parent.closest(".unseen, .on-focus, select, svg")) continue;
        const range = new Range();
        range.selectNode(texts.currentNode);
        const {left, right} = range.getBoundingClientRect();
        for (let box = parent; box; box = box.parentElement) {
            if (!box.getClientRects().length) continue;
            const clips = box === document.body || getComputedStyle(box).overflowX !== "visible";
            const edge = box.getBoundingClientRect();
            if (clips && (left < edge.left - 1 || right > edge.right + 1)) found.push(data.trim());
        }
    }
    return found;
}"""


def font_size(page, selector):
    return page.locator(selector).first.evaluate("(e) => parseFloat(getComputedStyle(e).fontSize)")


@pytest.mark.parametrize("percent", [150, 200])
def test_the_text_grows_and_nothing_is_cut_off(sit, percent):
    match = {"rigged": FULL | {"scores": (38, 38)}, "rules": "quito"}
    page = sit(NAMES, match, locale="es", prepare=large_text(percent))
    table = page.url
    for width, height in (DESKTOP, PHONE[::-1], PHONE):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(CUT_OFF) == [], width
        assert covered(page, "#table .card:not(.stock *)", ".who, .side, .status p") == [], width
        for selector in (".who", ".caption", ".side-name", ".prompt"):
            assert font_size(page, selector) >= 11.5 * percent / 100, selector
        assert font_size(page, ".tool.named") >= 11 * percent / 100

    for drawer in ("talk", "menu"):
        page.click(f"#{drawer}-tool")
        assert page.evaluate(CUT_OFF) == [], drawer
    with page.expect_event("load"):
        page.evaluate("document.querySelector('.resign form').requestSubmit()")
    for path in (table, f"{table}replay/", "/learn/eye/", "/learn/at-38/", "/puzzles/"):
        page.goto(path)
        assert page.evaluate(CUT_OFF) == [], path
        assert page.locator(".site-nav a:visible").count() == 5
