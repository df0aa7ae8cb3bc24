"""Firefox and WebKit, as the system has them. Playwright drives only its own builds of those."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait


def _first(*names):
    return next(filter(None, map(shutil.which, names)), None)


def _mini_browser():
    places = ("lib/*/webkit2gtk-*/MiniBrowser", "libexec/webkit2gtk-*/MiniBrowser")
    return next((str(path) for place in places for path in Path("/usr").glob(place)), None)


def missing(engine):
    """What to install before this engine can be driven, or nothing."""
    if engine == "firefox":
        is_there = _first("geckodriver") and _firefox()
        return "" if is_there else "Firefox and geckodriver are not both installed."
    is_there = _first("WebKitWebDriver") and _first("Xvfb") and _mini_browser()
    return "" if is_there else "WebKit is not installed (Debian: webkit2gtk-driver and xvfb)."


def _firefox():
    return _first(os.environ.get("FIREFOX", ""), "firefox-esr", "firefox")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _firefox()
    options.add_argument("-headless")
    options.set_preference("intl.accept_languages", "en")
    # It paints without a graphics card, which would take most of the test's time.
    options.set_preference("layout.frame_rate", 5)
    options.set_preference("dom.ipc.processPrelaunch.enabled", False)
    with webdriver.Firefox(options, webdriver.FirefoxService(_first("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = _mini_browser()
    options.add_argument("--automation")
    # Its driver's own wait for a page can end too soon, or never: see `go`.
    options.page_load_strategy = "none"
    with _display() as display, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        environment = os.environ | {
            "DISPLAY": display,
            "HOME": home,
            "LANGUAGE": "en",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        service = webdriver.WebKitGTKService(_first("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(options, service) as driver:
            driver.command_executor.client_config.timeout = 30
            yield driver


@contextmanager
def _display():
    """WebKit has no headless mode."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x800x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


def go(driver, address):
    """Returns once the page's scripts have run."""
    driver.get(address)
    wait = WebDriverWait(driver, 30, 0.05, [WebDriverException])
    # A script sent while WebKit hands the page to another process is never answered.
    wait.until(lambda _: driver.current_url.startswith(address))
    is_loaded = "return location.href.startsWith(arguments[0]) && document.readyState == 'complete'"
    wait.until(lambda _: driver.execute_script(is_loaded, address))


ENGINES = {"firefox": firefox, "webkit": webkit}
