"""Takes the README's pictures: `python -m tests.browser.screenshots`."""

from base64 import b64encode

from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.helpers import DESKTOP, NEXT_STEP, Browsers, play_on
from tests.harness.server import ROOT, Server

IMAGES = ROOT / "docs/images"
PHONE = (360, 700)
POSITION = {
    "hand": "3o 7c Jb Qe Ko",
    "mesa": "Ab 3e 4c 6o Jc Qo",
    "last": "Jc",
    "scores": (26, 18),
    "piles": (("2o",) * 9, ("2c",) * 5),
}
# Holds the table still when a bonus is called, however slow the machine.
HOLD_THE_TOAST = """new MutationObserver(() => {
  const toast = document.querySelector(".toast.bonus");
  if (!toast) return;
  for (let timer = setTimeout(() => {}); timer; timer--) clearTimeout(timer);
  toast.getAnimations().forEach((each) => each.finish());
}).observe(effects, {childList: true})"""
# Only written in links, so that the daily result does not warn that its own is local.
ADDRESS = {"CUARENTA_URL": "http://cuarenta.example"}


def take(server, browsers):
    def sit(*people, **options):
        code, cookie = server.deal("Ana", *people, seed="07" * 32, rigged=POSITION)
        return browsers.visit(f"/t/{code}/", cookies={"guest": cookie}, animated=True, **options)

    def picture(page):
        page.wait_for_timeout(3000)
        return page.screenshot()

    page = sit(5, 3, 7, size=DESKTOP)
    page.wait_for_timeout(3000)
    page.hover(".pick:has([data-card='Jb'])")
    page.screenshot(path=IMAGES / "table.jpg", quality=85)

    phones = [picture(browsers.visit("/", PHONE))]
    page = sit(2, size=PHONE, has_touch=True, locale="es")
    page.wait_for_timeout(3000)
    page.evaluate(HOLD_THE_TOAST)
    page.tap(".pick:has([data-card='Jb'])")
    page.wait_for_selector(".toast.bonus")
    phones.append(picture(page))

    page = browsers.visit("/daily/", PHONE)
    page.click(".huge")
    page.wait_for_selector(".table")
    play_on(page, until=lambda: page.evaluate(NEXT_STEP) == "sheet")
    phones.append(picture(page))
    play_on(page)
    page.wait_for_timeout(5000)
    page.goto("/daily/")
    phones.append(picture(page))

    sheet = browsers.browser.new_page(viewport={"width": 4 * PHONE[0] + 48, "height": PHONE[1]})
    row = "".join(f"<img src='data:image/png;base64,{b64encode(png).decode()}'>" for png in phones)
    sheet.set_content(f"<body style='margin: 0; display: flex; gap: 16px'>{row}")
    sheet.screenshot(path=IMAGES / "phones.jpg", quality=85)


if __name__ == "__main__":
    with sync_playwright() as playwright, Server(**ADDRESS) as server:
        browser = playwright.chromium.launch(
            executable_path=chromium.find(playwright), args=chromium.ARGUMENTS
        )
        with Browsers(browser, server.url) as browsers:
            take(server, browsers)
