import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium
from tests.browser.helpers import Browsers

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    """For one module only: the ORM refuses to run while Playwright does."""
    with sync_playwright() as playwright:
        if not (path := chromium.find(playwright)):
            pytest.skip(chromium.MISSING)
        yield playwright.chromium.launch(executable_path=path, args=chromium.ARGUMENTS)


@pytest.fixture
def visit(browser, server):
    """Opens a path in a new context. A script error or a breach of the CSP fails the test."""
    with Browsers(browser, server.url) as browsers:
        yield browsers.visit
    assert browsers.errors == []


@pytest.fixture
def sit(server, visit):
    """Deals a match, as `Server.deal`, and opens it for its first person."""

    def sit(people, match=None, **options):
        code, cookie, *_ = server.deal(*people, **(match or {}))
        cookies = {"guest": cookie, **options.pop("cookies", {})}
        return visit(f"/t/{code}/", cookies=cookies, **options)

    return sit


@pytest.fixture
def pair(server, visit):
    """Ana, who leads, and Luis at one table. `options` are for his page."""

    def pair(match=None, **options):
        code, first, second = server.deal("Ana", "Luis", **(match or {}))
        cookies = {"guest": second, **options.pop("cookies", {})}
        path = f"/t/{code}/"
        return visit(path, cookies={"guest": first}), visit(path, cookies=cookies, **options)

    return pair
