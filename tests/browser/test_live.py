import pytest
from playwright.sync_api import expect

from tests.browser.helpers import DESKTOP, follow, play_on, ply


def invite(visit, seats):
    host = visit("/invite/")
    host.get_by_label("Your name").fill("Ana")
    host.check(f"[name=seats][value='{seats}']")
    follow(host.get_by_text("Get the link"))
    return host, host.input_value("#link")


def join(visit, link, name, **options):
    page = visit(link, **options)
    page.fill("#name", name)
    page.keyboard.press("Enter")
    page.wait_for_selector("#table[data-seat]")
    return page


@pytest.mark.journey
def test_two_people_play_a_match_and_a_rematch(visit):
    ana, link = invite(visit, 2)
    luis = join(visit, link, "Luis", locale="es-EC")
    expect(ana.locator("#table")).not_to_have_attribute("data-status", "waiting")
    if ana.locator("#hand").count():
        play_on(ana, luis, until=lambda: ply(ana) > 0)
        for page in (ana, luis):
            page.reload()
        assert {"● Your turn · Cuarenta", "● Te toca · Cuarenta"} & {ana.title(), luis.title()}
    play_on(ana, luis)
    titles = [page.inner_text("#result-title") for page in (ana, luis)]
    assert titles in (["You win!", "Ganó Ana"], ["Luis wins", "¡Ganaste!"])
    ana.get_by_role("button", name="Offer a rematch").click()
    luis.get_by_text("Aceptar la revancha").click()
    for page in (ana, luis):
        expect(page).not_to_have_url(link)
        expect(page.locator("#table")).not_to_have_attribute("data-status", "waiting")


@pytest.mark.journey
def test_four_people_choose_partners_and_play_before_a_spectator(visit):
    """Whole matches of four are in test_circles.py and test_strangers.py."""
    ana, link = invite(visit, 4)
    rosa = visit(link)
    rosa.fill("#name", "Rosa")
    luis = join(visit, link, "Luis")
    expect(rosa.locator("#seat-1")).to_contain_text("Luis")
    assert rosa.input_value("#name") == "Rosa"
    luis.locator("#seat-2").get_by_text("Sit here").click()
    expect(ana.locator("#seat-2")).to_contain_text("Luis")
    rosa.get_by_text("Take a seat").click()
    pepe = join(visit, link, "Pepe", size=DESKTOP)
    ana.get_by_text("Start the match").click()
    watcher = visit(link)
    expect(watcher.locator(".table")).to_be_visible()
    assert watcher.locator("#hand [data-card]").count() == 0
    pages = (ana, luis, rosa, pepe, watcher)
    play_on(*pages, until=lambda: ply(ana) > 4)
    for page in pages:
        expect(page.locator("#table")).to_have_attribute("data-ply", str(max(map(ply, pages))))
    assert [page.get_attribute("#table", "data-seat") for page in pages] == [*"0213", None]


def test_the_guest_who_was_too_slow_for_the_last_seat_is_told_so(visit):
    _, link = invite(visit, 2)
    rosa, held = visit(link), []
    rosa.route("**/join/", lambda route: held.append(route))
    rosa.fill("#name", "Rosa")
    rosa.keyboard.press("Enter")
    join(visit, link, "Luis")
    rosa.wait_for_selector("#name", state="detached")
    held[0].continue_()
    expect(rosa.locator("#notices")).to_contain_text("Someone else took the last seat")
