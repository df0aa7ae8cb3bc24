"""Drives real pages as a player does."""

import time
from importlib.resources import files

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

PHONE, DESKTOP = (360, 640), (1366, 768)
AXE = (files("axe_playwright_python") / "axe.min.js").read_text("utf-8")
# The table does not animate in a hidden tab, so a whole match takes seconds.
# Its clock races, so that the cards have settled by the time that a test can reach them.
HIDDEN = """Object.defineProperty(document, "hidden", {get: () => true});
const now = performance.now.bind(performance);
performance.now = () => window.stoppedAt ?? now() * 10_000;
addEventListener("DOMContentLoaded", () => window.table?.getAnimations()[0]?.finish());
"""
# As long as the cards take to settle.
SETTLE_MS = 800
NEXT_STEP = """() => document.querySelector("dialog:modal") ? "sheet"
    : document.querySelector("#result") ? "over"
    : document.querySelector(".pick") && !document.querySelector(".gone") ? "play" : ""
"""
OVERLAPS = """([over, under]) => {
    const shown = (selector) =>
        [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    return shown(over).flatMap((one) => shown(under).filter((other) => {
        const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
        return Math.min(a.right, b.right) - Math.max(a.left, b.left) > 4
            && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 4;
    })).map((each) => each.outerHTML.slice(0, 80));
}"""


class Browsers:
    def __init__(self, browser, url):
        self.browser, self.url, self.contexts, self.errors = browser, url, [], []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for context in self.contexts:
            context.close()

    def visit(self, path, size=PHONE, animated=False, cookies=None, prepare=None, **options):
        """`options` are Playwright's for a context; `prepare(page)` runs before the page loads."""
        # A tab that is really hidden draws no transitions, which here take a third of the CPU.
        motion = "no-preference" if animated else "reduce"
        options = {"locale": "en", "service_workers": "block", "reduced_motion": motion, **options}
        context = self.browser.new_context(
            base_url=self.url, viewport={"width": size[0], "height": size[1]}, **options
        )
        self.contexts.append(context)
        context.add_cookies(
            [
                {"name": name, "value": value, "url": self.url}
                for name, value in (cookies or {}).items()
            ]
        )
        if not animated:
            context.add_init_script(HIDDEN)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._heard)
        if prepare:
            prepare(page)
        page.goto(path)
        return page

    def _heard(self, message):
        # Failed requests and sockets are what some tests are about.
        expected = ("Failed to load", "WebSocket", "htmx:", "Response Status Error")
        is_gated = "script-src 'none'" in message.text
        if message.type == "error" and not (message.text.startswith(expected) or is_gated):
            self.errors.append(message.text)


def follow(control):
    """Clicks a link or button that leads to another page, and waits until its scripts have run.

    A new page shows its text before that, and a key or a tap that needs a script would be lost.
    """
    # Not expect_navigation, which also returns when a script only changes the address.
    with control.page.expect_event("load"):
        control.click()


def stop_clock(page):
    """For `prepare`: the hidden page's clock moves only by `let_pass`."""
    page.add_init_script("window.stoppedAt = 0")


def large_text(percent):
    """For `prepare`: the text size in Chromium's settings, which is not the same as zoom."""

    def prepare(page):
        sizes = {"fontSizes": {"standard": 16 * percent // 100}}
        page.context.new_cdp_session(page).send("Page.setFontSizes", sizes)

    return prepare


def let_pass(page, ms=SETTLE_MS):
    page.evaluate("(ms) => (window.stoppedAt += ms)", ms)


def settle(page):
    """Waits, in a page that is not hidden, until its cards can be played."""
    page.wait_for_selector(".hand:not(.dealing) .pick")
    page.wait_for_timeout(SETTLE_MS)


def middle(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def covered(page, over, under):
    return page.evaluate(OVERLAPS, [over, under])


def posts(page):
    """The paths that the page posts to from now on."""
    sent = []
    page.on("request", lambda each: each.method == "POST" and sent.append(each.url.split("/")[-2]))
    return sent


def reaches(page, number):
    expect(page.locator("#table")).to_have_attribute("data-ply", str(number))


def ply(page):
    return int(page.locator("#table").get_attribute("data-ply"))


def tap(page, move):
    page.wait_for_selector(".card.gone", state="detached")
    button = page.locator(f'[name=move][value="{move}"]')
    if not button.is_visible():
        page.locator(f'summary:has([data-card="{move[:2]}"])').click()
    button.click()


def play_a_card(page):
    """Plays the first card that captures, or else the first card."""
    captures = page.locator(".pick.captures")
    (captures if captures.count() else page.locator(".pick")).first.click(timeout=5000)
    if page.locator("details[open] .ways").count():
        page.locator("details[open] .ways button").first.click()


def play_on(*pages, until=lambda: False, play=play_a_card):
    """Plays on every page, dismissing each count, to the end of the match or `until`."""
    for page in pages:
        page.wait_for_selector("#table")
        page.wait_for_load_state()
    deadline = time.monotonic() + 150
    while not until():
        assert time.monotonic() < deadline, "the match did not go on"
        steps = [page.evaluate(NEXT_STEP) for page in pages]
        if all(step == "over" for step in steps):
            return
        for page, step in zip(pages, steps, strict=True):
            if step == "sheet":
                page.keyboard.press("Enter")
            elif step == "play":
                try:
                    play(page)
                except PlaywrightTimeout:
                    # At a live table a count can come up over the card.
                    if page.evaluate(NEXT_STEP) == "play":
                        raise
        if not {"sheet", "play"} & set(steps):
            pages[0].wait_for_timeout(10)


def axe_violations(page):
    page.wait_for_load_state()
    page.evaluate(AXE)
    page.evaluate("document.getAnimations().forEach((each) => each.cancel())")
    found = page.evaluate("axe.run({preload: false}).then((results) => results.violations)")
    return [(each["id"], [node["html"][:120] for node in each["nodes"]]) for each in found]


def small_labels(page):
    """Text that is drawn under 11 px."""
    page.wait_for_load_state()
    return page.evaluate(
        """() => [...document.querySelectorAll("body *")]
        .filter((each) => each.checkVisibility() && !each.closest(".unseen, svg"))
        .filter((each) => [...each.childNodes].some((node) => node.data?.trim()))
        .filter((each) => parseFloat(getComputedStyle(each).fontSize) < 10.99)
        .map((each) => each.outerHTML.slice(0, 120))"""
    )


def small_targets(page):
    """What can be touched but is under 44 px. Links within a sentence are exempt, as in WCAG."""
    page.wait_for_load_state()
    return page.evaluate(
        """() => [...document.querySelectorAll("a, button, input, select, summary, textarea")]
        .filter((each) => each.checkVisibility() && !each.matches(".on-focus"))
        .filter((each) => getComputedStyle(each).display !== "inline")
        .map((each) => each.closest("label") ?? each)
        .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
        .map((each) => each.outerHTML.slice(0, 120))"""
    )
