"""A tournament and a scorekeeper, run from phones."""

import re
from itertools import cycle

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import (
    DESKTOP,
    axe_violations,
    follow,
    play_on,
    ply,
    small_labels,
    small_targets,
)
from tests.harness.tabs import MOVE, ROOT

PASTED = (
    "Inscritos:\r\n1. Ana y Luis\r\n2) Rosa / Pepe\r\n\r\n3. Los Chullas: Inés y Raúl\r\n"
    "4. María Fernanda Villavicencio y José Andrés\r\n5.  Las Cumbres \r\n• Sofía y Mateo\r\n"
    "Carmen & Lucho\r\n8. Gaby y Nico\r\n9. Eva y Juan\r\n10. Charo y Wilson\r\n11. =1+1\r\n"
    "12. Paola y Xavier\r\n13. Marlene y Byron\r\n"
)


TAP_AT_ONCE = "(ids) => ids.forEach((id) => document.getElementById(id).click())"
LONG_NAME = "María Fernanda Villavicencio Montúfar {0} y José Andrés Chiriboga Zaldumbide {0}"
# What is visible on the television but not wholly inside the screen, and the size of the names.
CUT_OFF = """() => {
    const names = [...document.querySelectorAll("#screen bdi")].filter((n) => n.checkVisibility());
    const isCut = (name) => {
        const box = name.closest(".pager-content, #whole-bracket, #screen").getBoundingClientRect();
        const own = name.getBoundingClientRect();
        return own.bottom > Math.min(box.bottom, innerHeight) + 1 || own.right > box.right + 1;
    };
    const sizes = names.map((name) => parseFloat(getComputedStyle(name).fontSize));
    return [names.filter(isCut).length, Math.min(...sizes) / innerWidth >= 0.0159];
}"""


def is_usable(page):
    page.wait_for_load_state()
    page.evaluate("document.fonts.ready")
    fits = page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert (fits, axe_violations(page), small_targets(page), small_labels(page)) == (
        True,
        [],
        [],
        [],
    )


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def type_score(page, first, second, button="Save the result"):
    page.fill("[name=a0]", str(first))
    page.fill("[name=b0]", str(second))
    press(page, button)


def finish_quickly(players):
    """Posts the rest of a match's moves, since four pages would take a minute to draw them."""
    table = players[0].url
    for page in players:
        page.goto("about:blank")
    for page in cycle(players):
        html = page.request.get(table).text()
        status, number, _version = ROOT.search(html).groups()
        if status == "finished":
            break
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', html)[1]
        for move in MOVE.findall(html)[:1]:
            form = {"csrfmiddlewaretoken": token, "move": move, "ply": number}
            page.request.post(f"{table}move/", form=form, max_redirects=0)
    players[0].goto(table)


def winner_of(page, game):
    return page.locator(f"#game-{game} .won bdi")


@pytest.mark.journey
def test_thirteen_pairs_from_a_pasted_list_to_a_champion(visit):
    desk = visit("/tournaments/")
    desk.get_by_label("Name of the tournament").fill("Copa Fiestas de Quito")
    desk.fill("[name=entrants]", PASTED)
    expect(desk.locator("#list-preview")).to_contain_text("13 pairs · 12 games · 4 rounds · 3 byes")
    is_usable(desk)
    # Or the online game could be over on the deal.
    desk.select_option("[name=four_of_a_kind_wins]", "false", force=True)
    press(desk, "Create the tournament")
    press(desk, "Use the list’s order, with the strongest first")
    expect(desk.locator(".bye")).to_have_count(3)
    is_usable(desk)
    home = desk.url
    television = visit(home + "tv/", size=DESKTOP, locale="es")

    def phones(pair, *names):
        desk.goto(home + "entrants/")
        press(desk, pair)
        link = desk.input_value("#private-link")
        pages = [visit(link) for _ in names]
        for page, name in zip(pages, names, strict=True):
            press(page, f"I am {name}")
        return pages

    # Game 1 is played online.
    gaby, nico = phones("Gaby y Nico", "Gaby", "Nico")
    eva, juan = phones("Eva y Juan", "Eva", "Juan")
    players = [gaby, eva, nico, juan]
    expect(players[0].locator("#mine h2")).to_have_text("You play Eva y Juan")
    press(players[0], "Play online")
    expect(players[0].locator("#table")).to_contain_text("Copa Fiestas de Quito")
    is_usable(players[0])
    for page in players[1:]:
        press(page, "Go to your table")
    expect(television.locator(".game.live:visible")).to_be_visible()
    play_on(*players, until=lambda: ply(players[0]) >= 4)
    finish_quickly(players)
    expect(players[0].locator("#for-tournament")).to_contain_text("The result is in.")
    expect(television.locator(".won:visible")).to_have_count(1)
    for page in players:
        page.close()

    # One side types game 2, and the other confirms it.
    [maria], [byron] = phones("María Fernanda", "José Andrés"), phones("Marlene y Byron", "Byron")
    press(byron, "Type the score")
    type_score(byron, 22, 40, "Send it to be confirmed")
    expect(maria.locator("#mine")).to_contain_text("Win for Marlene y Byron")
    is_usable(maria)
    press(maria, "Confirm this result")
    expect(television.locator(".won bdi:visible").last).to_have_text("Marlene y Byron")

    desk.goto(home)
    for game in range(3, 11):
        desk.click(f"#game-{game}")
        type_score(desk, 40, 2 * game)

    # Game 6 was entered the wrong way round, and game 10 has been played on it.
    desk.click("#game-6")
    desk.get_by_text("Correct the result").click()
    type_score(desk, 12, 40)
    expect(desk.get_by_role("alert")).to_contain_text("Game 10 would be undone. Win for Ana y Luis")
    is_usable(desk)
    press(desk, "Yes, go ahead")
    expect(desk.locator("#game-10.open")).to_be_visible()
    for game in (10, 11, 12):
        desk.click(f"#game-{game}")
        type_score(desk, 42, 38)

    champions = winner_of(desk, 1).inner_text()
    expect(television.locator(".champion-banner b")).to_have_text(champions)
    assert television.evaluate(CUT_OFF) == [0, True]
    is_usable(television)
    desk.click(".champion-banner")
    expect(desk.locator("#champion")).to_contain_text(champions)
    is_usable(desk)


def test_back_after_a_refused_score_leads_to_the_game_and_not_to_the_browsers_error(visit):
    desk = visit("/tournaments/")
    desk.fill("[name=title]", "Copa")
    desk.fill("[name=entrants]", "Ana y Luis\nRosa y Pepe")
    press(desk, "Create the tournament")
    press(desk, "Make the draw")
    desk.click(".to-play a")
    type_score(desk, 38, 22)
    desk.wait_for_url("**/result/")
    type_score(desk, 40, 22)
    desk.wait_for_url(re.compile(r"/tournaments/\w+/$"))
    desk.go_back()
    expect(desk.locator("#standing")).to_contain_text("40–22")


def test_the_scorekeeper_counts_a_double_tap_once_survives_a_reload_and_is_followed(visit):
    keeper = visit("/scorekeeper/")
    press(keeper, "Start scoring")
    keeper.wait_for_url(re.compile(r"/scorekeeper/\w+/"))
    keeper.evaluate("document.fonts.ready")
    follower = visit(keeper.url)
    undo = keeper.locator("#undo").bounding_box()
    assert undo["y"] + undo["height"] <= keeper.viewport_size["height"]
    keeper.evaluate(TAP_AT_ONCE, ["ronda-0", "ronda-0"])
    expect(follower.locator("#score-0")).to_have_text("4")
    keeper.reload()
    keeper.get_by_text("Count the cards").click()
    keeper.fill("[name=pile1]", "23")
    is_usable(keeper)
    press(keeper, "Add the points")
    expect(keeper.locator("#score-1")).to_have_text("10")
    expect(keeper.locator("#scoring")).to_be_visible()
    expect(follower.locator("#latest")).to_contain_text("6 + 3 = 9, rounded up to 10")
    expect(follower.locator(".sides b")).to_have_text(["4", "10"])


def test_quick_taps_count_once_each_on_a_line_that_loses_requests_and_answers(visit):
    keeper = visit("/scorekeeper/")
    follow(keeper.get_by_role("button", name="Start scoring"))
    faults = ["answer", "request"]

    def bad_line(route):
        if route.request.method != "POST" or not faults:
            return route.continue_()
        if faults.pop(0) == "answer":
            route.fetch()
        return route.abort()

    keeper.route(keeper.url, bad_line)
    keeper.evaluate(TAP_AT_ONCE, ["caida-0", "limpia-0", "caida-1", "caida-0"])
    expect(keeper.locator("#tap-status")).to_contain_text("Taps still being sent: 4.")
    keeper.reload()
    expect(keeper.locator(".sides b")).to_have_text(["6", "2"])
    press(keeper, "Undo Caída, Us")
    expect(keeper.locator("#score-0")).to_have_text("4")
    press(keeper, "Redo Caída, Us")
    expect(keeper.locator("#history li")).to_have_count(4)
    expect(keeper.locator(".sides b")).to_have_text(["6", "2"])


def test_a_file_is_shown_as_a_table_whose_columns_the_organiser_names(visit):
    desk = visit("/tournaments/")
    desk.fill("[name=title]", "Copa")
    file = {"name": "lista.csv", "mimeType": "text/csv", "buffer": b"x" * 200_000}
    desk.set_input_files("[name=file]", file)
    expect(desk.get_by_role("alert")).to_contain_text("the limit is 128 kB")
    text = "Equipo;Capitán;Compañero;Teléfono\nChullas;Ana;Luis;0991112233\nDuros;Eva;Raúl;"
    desk.set_input_files("[name=file]", file | {"buffer": text.encode("cp1252")})
    expect(desk.locator("[name=entrants]")).to_have_value(text)
    is_usable(desk)
    desk.get_by_label("Column 1").select_option("ignore")
    expect(desk.locator(".as-read")).not_to_contain_text("Chullas")
    press(desk, "Create the tournament")
    expect(desk.locator(".entrant-list b")).to_have_text(["Ana y Luis", "Eva y Raúl"])


def test_the_television_shows_long_names_whole_and_large_page_by_page(visit):
    desk = visit("/tournaments/")
    desk.fill("[name=title]", "Copa")
    desk.fill("[name=entrants]", "\n".join(map(LONG_NAME.format, range(32))))
    press(desk, "Create the tournament")
    follow(desk.get_by_role("button", name="Make the draw"))
    script = "window.setInterval = (turnPage) => (window.turnPage = turnPage)"
    television = visit(desk.url + "tv/", DESKTOP, prepare=lambda page: page.add_init_script(script))
    expect(television.locator(".pager-position")).to_contain_text("/ 16")
    shown = set()
    for _ in range(4):
        assert television.evaluate(CUT_OFF) == [0, True]
        shown |= set(television.locator(".game:visible bdi").all_inner_texts())
        television.evaluate("turnPage()")
    assert len(shown) == 32
