"""How long pages take to load on a poor line, with every script, font and card."""

import time

from tests.browser.helpers import Browsers

from .slow_proxy import SlowProxy

READING_MS = 2000
SINCE_LOAD = "performance.now() - performance.getEntriesByType('navigation')[0].loadEventEnd"
PRESS_PLAY = "document.querySelector('.play .primary').click()"
# The load event does not wait for the picture that holds the cards.
LOADED_AT = """() => {
    const [page] = performance.getEntriesByType("navigation");
    const url = document.querySelector(".card use")?.href.baseVal.split("#")[0];
    const cards = performance.getEntriesByType("resource").find((each) => each.name.includes(url));
    return page.loadEventEnd && (cards || !url)
        && performance.timeOrigin + Math.max(page.loadEventEnd, cards?.responseEnd ?? 0);
}"""


def timed(page, line, navigate):
    """Seconds from the start of a navigation, redirects included; requests; and kB."""
    requests, size, began = line.requests, line.bytes, time.time()
    with page.expect_event("load"):
        navigate()
    ended = page.wait_for_function(LOADED_AT, polling=20).json_value() / 1000
    began = max(began, page.evaluate("performance.timeOrigin") / 1000)
    return ended - began, line.requests - requests, (line.bytes - size) / 1000


def home_then_table(page, line):
    home = timed(page, line, lambda: page.goto("/"))
    page.wait_for_timeout(READING_MS - page.evaluate(SINCE_LOAD))
    table = timed(page, line, lambda: page.evaluate(PRESS_PLAY))
    return {"home": home, "table": table, "both": tuple(map(sum, zip(home, table, strict=True)))}


def measure(browser, server, locale):
    line, figures = SlowProxy(server.port), {}
    options = {"animated": True, "service_workers": "allow", "locale": locale}
    with Browsers(browser, line.url) as slow, Browsers(browser, server.url) as fast:
        page = slow.visit("about:blank", **options)
        for visit in ("first visit", "second visit"):
            figures |= {f"{visit}, {n}": each for n, each in home_then_table(page, line).items()}
            page.wait_for_timeout(READING_MS)
        page.close()

        host = fast.visit("/invite/")
        host.fill("[name=name]", "Ana")
        host.press("[name=name]", "Enter")
        host.wait_for_url("**/t/**")
        path = host.url.removeprefix(server.url)
        guest = slow.visit("about:blank", **options)
        figures["an invitation's link"] = timed(guest, line, lambda: guest.goto(path))
    return figures
