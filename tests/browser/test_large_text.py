"""The pages outside the table, in Spanish, on a small phone."""

import json

import pytest
from playwright.sync_api import expect

RETURNING_PLAYER = """
import json
from django.conf import settings
from tests.daily.helpers import *
from tests.harness.factories import deal
from tests.tournaments.driver import TournamentDriver
settings.ALLOWED_HOSTS.append("testserver")
ana, luis, pepe = PlayerClient("Ana"), PlayerClient("María Fernanda"), PlayerClient("Abuelo Pepe")
finished = end(deal(ana, luis), (40, 20))
end(deal(ana, 2), (40, 12))
deal(ana, 3), deal(ana, luis, pepe, 1)
circle = circle_of(ana, luis, pepe, title="Los Paz de Quito")
score(luis, 12), score(pepe, -20), begin(ana)
luis.post(circle + "table/")
cup = TournamentDriver(organiser=ana)
cup.score(1)
league = TournamentDriver(organiser=ana, format="round_robin")
league.score(1)
sheet = ana.post("/scorekeeper/", {"first": "Nosotros", "second": "Rivales"}).url
paths = {"match": f"/t/{finished}/", "circle": circle, "cup": cup.path, "sheet": sheet}
won = TournamentDriver("Ana y Luis\\nRosa y Pepe", organiser=ana)
won.score(1)
paths |= {"league": league.path, "won": won.path}
print(json.dumps([ana.cookies["guest"].value, luis.cookies["guest"].value, paths]))
"""
PAGES = """
    / /friends/ /invite/ /join/ /seek/ /ratings/ /daily/ /daily/archive/ /circles/ {circle}
    {circle}table/ {circle}table/settings/ /me/ /me/settings/ /me/account/ /me/data/ /me/delete/
    /me/blocked/ /about/ /account/new/ /account/login/ /account/recover/ /learn/ /rules/ /bots/
    /learn/sandbox/ /learn/sandbox/count/ /replay/ {match}replay/fairness/ /tournaments/ {cup}
    {cup}entrants/ {cup}games/2/ {cup}settings/ {league} /scorekeeper/ {sheet} {won}
    {won}champion/ /me/progress/ /learn/drill/7/3/questions/ {match}replay/practice/
    /me/notifications/ /nowhere/
"""
# Each piece of text on the page: its words, its size, and whether it leaves its box.
TEXTS = """() => {
    const found = [];
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const {data, parentElement: parent} = texts.currentNode;
        // A drawing scales as a whole, and a program's lines scroll in a box of their own.
        const exempt = ".unseen, .on-focus, select, textarea, svg[viewBox], .card, .avatar, pre";
        if (!data.trim() || !parent.checkVisibility() || parent.closest(exempt)) continue;
        const range = new Range();
        range.selectNode(texts.currentNode);
        const {left, right, top, bottom} = range.getBoundingClientRect();
        const size = parseFloat(getComputedStyle(parent).fontSize);
        let isCut = left < -1 || right > innerWidth + 1;
        for (let box = parent; box !== document.body; box = box.parentElement) {
            const style = getComputedStyle(box);
            const isFrame = box.matches("a, button, th, td, .paper")
                || style.overflow !== "visible";
            if (!isFrame || ["inline", "contents"].includes(style.display)) continue;
            const edge = box.getBoundingClientRect();
            isCut ||= left < edge.left - 1 || right > edge.right + 1
                || top < edge.top - size / 3 || bottom > edge.bottom + size / 3;
        }
        found.push([data.trim().slice(0, 40), size, isCut]);
    }
    return found;
}"""


@pytest.fixture(scope="module")
def seeded(server):
    return json.loads(server.python(RETURNING_PLAYER))


def large_text_faults(page, devtools):
    """Changes the text size as Chromium's settings do, which is not the same as zoom."""
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    page.evaluate("document.fonts.ready")
    faults, normal = set(), {}
    for percent in (100, 150, 200):
        devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 16 * percent // 100}})
        for text, size, is_cut in page.evaluate(TEXTS):
            normal[text] = min(size, normal.get(text, size)) if percent == 100 else normal.get(text)
            # Headings are large already, so they may grow by less than the rest.
            if size < (normal[text] or 0) * (1 + (percent - 100) / 300) and size < 0.24 * percent:
                faults.add(f"{percent}% does not grow: {text}")
            if is_cut:
                faults.add(f"{percent}% cut off: {text}")
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.add(f"{percent}% scrolls sideways")
    return sorted(faults)


def test_text_grows_and_nothing_is_cut_off(server, visit, seeded):
    ana, luis, paths = seeded
    page = visit("/about/", cookies={"guest": ana}, locale="es")
    devtools, faults = page.context.new_cdp_session(page), {}

    def check(path):
        assert page.goto(path).ok == (path != "/nowhere/"), path
        faults.setdefault(path, []).extend(large_text_faults(page, devtools))

    for path in PAGES.format(**paths).split():
        check(path)
    # A player with a daily result, who then waits for a rival, and a first visit.
    page.context.add_cookies([{"name": "guest", "value": luis, "url": server.url}])
    check("/daily/")
    page.goto("/")
    page.locator(".with-people button").click()
    page.wait_for_selector("#wait")
    check("/seek/")
    page.locator("#stop button").click()
    page.wait_for_selector(".hero")
    page.context.clear_cookies()
    check("/")
    assert {path: found for path, found in faults.items() if found} == {}


def test_the_home_page_of_a_busy_player_fits_one_screen(visit, seeded):
    page = visit("/", cookies={"guest": seeded[0]}, locale="es")
    for waiting in (".notification", ".circle-link", ".resume"):
        expect(page.locator(f"main {waiting}").first).to_be_visible()
    page.evaluate("document.fonts.ready")
    assert page.evaluate("document.documentElement.scrollHeight") <= 640
