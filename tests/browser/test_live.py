import pytest
from playwright.sync_api import expect

from tests.browser.playing import DESKTOP, play_on, ply


def invite(visit, seats):
    host = visit("/invite/")
    host.get_by_label("Your name").fill("Ana")
    host.check(f"[name=seats][value='{seats}']")
    host.get_by_text("Get the link").click()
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
def test_four_people_choose_partners_and_play_a_match_before_a_spectator(visit):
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
    play_on(ana, luis, rosa, pepe, watcher)
    assert len({ply(page) for page in (ana, luis, rosa, pepe, watcher)}) == 1
    titles = [page.inner_text("#result-title") for page in (ana, luis, rosa, pepe)]
    assert titles[0] == titles[1] != titles[2] == titles[3]


def test_talk_pops_up_at_the_speakers_seat_until_it_is_muted(server, visit):
    code, *cookies = server.deal("Ana", "Luis")
    ana, luis = (visit(f"/t/{code}/", cookies={"guest": cookie}) for cookie in cookies)
    ana.click("#talk-tool")
    ana.get_by_role("button", name="Con esta te caigo").click()
    expect(luis.locator(".bubble")).to_have_text("Ana Con esta te caigo")
    luis.click("#talk-tool")
    luis.get_by_text("Mute Ana").click()
    ana.click("#talk-tool")
    ana.get_by_label("Message").fill("<i>hola</i>")
    ana.keyboard.press("Enter")
    expect(ana.locator("#remarks .said").first).to_have_text("<i>hola</i>")
    expect(luis.locator("#remarks p")).to_have_count(2)
    assert luis.locator("#remarks p:visible, .bubble:has-text('hola')").count() == 0


def test_a_bot_stands_in_for_someone_who_has_left_until_they_return(server, visit):
    code, absent, present = server.deal("Ana", "Luis")
    luis = visit(f"/t/{code}/", cookies={"guest": present})
    luis.get_by_text("Let a bot play for them").click()
    expect(luis.locator("#table")).to_have_attribute("data-ply", "1")
    expect(luis.locator("#seat-0")).to_contain_text("bot")
    visit(f"/t/{code}/", cookies={"guest": absent})
    expect(luis.locator("#seat-0 .mark.red")).to_have_count(0)
