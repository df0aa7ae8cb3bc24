"""WebKit and Firefox play each other, with real clicks and real sockets."""

import time
from contextlib import ExitStack, suppress

import pytest
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.engines import ENGINES, go, missing
from tests.browser.helpers import HIDDEN

# Selenium's WebKit driver calls its own deprecated argument.
pytestmark = [pytest.mark.journey, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]

WATCH_FOR_ERRORS = """window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
console.error = (error) => errors.push(String(error));
"""
TO_CLICK = """const find = (selector) => document.querySelector(selector);
if (find("dialog:modal")) return find("dialog:modal button");
if (find("#result")) return "over";
if (find(".gone")) return null;
return find("details[open] .ways button") ?? find(".pick.captures") ?? find(".pick");
"""
# The driver takes longer over a click than the site over a move.
PLAY_ALONE = f"setInterval(() => (() => {{ {TO_CLICK} }})()?.click?.(), 30);"
FITS = """return ["#score", ".mesa", "#hand"].every((part) => {
  const box = document.querySelector(part).getBoundingClientRect();
  return box.height > 30 && box.right <= innerWidth && box.bottom <= innerHeight;
})"""


@pytest.fixture(scope="module")
def drivers():
    if problem := " ".join(filter(None, map(missing, ENGINES))):
        pytest.skip(problem)
    with ExitStack() as stack:
        started = {name: stack.enter_context(start()) for name, start in ENGINES.items()}
        for driver in started.values():
            driver.set_window_size(500, 760)
        yield started


def wait_for(driver, condition):
    # While one page gives way to the next, a driver can answer with any error.
    return WebDriverWait(driver, 60, 0.05, [WebDriverException]).until(lambda _: condition())


def when(driver, selector):
    found = wait_for(driver, lambda: driver.find_element(By.CSS_SELECTOR, selector))
    wait_for(driver, lambda: value(driver, "document.readyState") == "complete")
    return found


def value(driver, expression):
    return driver.execute_script(f"return {expression}")


def play_on(drivers, until):
    deadline = time.monotonic() + 180
    while not until():
        assert time.monotonic() < deadline, "the match did not go on"
        for driver in drivers:
            # The table may change between finding a card and clicking it.
            with suppress(WebDriverException):
                if (target := driver.execute_script(TO_CLICK)) not in (None, "over"):
                    target.click()
        time.sleep(0.2)


def test_a_live_match_and_its_replay(server, drivers):
    both = host, friend = drivers["webkit"], drivers["firefox"]
    go(host, f"{server.url}/invite/")
    when(host, "[name=name]").send_keys("Ana")
    when(host, "[name=seats][value='2']").click()
    when(host, "main form .primary").click()
    go(friend, link := when(host, "#link").get_attribute("value"))
    when(friend, "#name").send_keys("Luis", Keys.ENTER)
    for driver in both:
        when(driver, "#table:not([data-status=waiting])")
        driver.execute_script(WATCH_FOR_ERRORS)

    def ply():
        return min(int(value(driver, "table.dataset.ply")) for driver in both)

    def is_over():
        return all(driver.execute_script(TO_CLICK) == "over" for driver in both)

    # Four of a kind in the first deal ends a match at once.
    if not is_over():
        assert all(driver.execute_script(FITS) for driver in both)
    # The first cards are clicked, and fly as a player sees them; then the pages hurry on alone.
    play_on(both, until=lambda: ply() >= 4 or is_over())
    for driver in both:
        driver.execute_script(HIDDEN + PLAY_ALONE)
    play_on([], until=is_over)
    # Not `text`, which is empty while the result fades in.
    titles = [when(driver, "#result-title").get_property("textContent") for driver in both]
    titles = [title.strip() for title in titles]
    assert titles in (["You win!", "Ana wins"], ["Luis wins", "You win!"])
    for driver in both:
        # A page that was slow to hear its socket polls until it has another.
        when(driver, "#stage[data-connection=socket]")
        assert value(driver, "[document.documentElement.matches('.plain'), errors]") == [False, []]

    # As a held arrow key does on a quick connection.
    last = ply()
    go(host, f"{link}replay/")
    host.execute_script(WATCH_FOR_ERRORS)
    host.execute_script(
        """const shown = () => new CustomEvent("table:shown", {detail: {}});
        for (let n = 0; n < 150; n++) document.dispatchEvent(shown());
        document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "End", bubbles: true}));"""
    )
    when(host, f"#table[data-ply='{last}']")
    wait_for(host, lambda: host.current_url.endswith(value(host, "steps.dataset.link")))
    assert value(host, "errors") == []
