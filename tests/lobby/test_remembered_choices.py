import re

from tests.harness.factories import advance, deal, find_moment


def chosen(page):
    """What a page's forms would send untouched."""
    values = dict(re.findall(r'name="(\w+)" value="([^"]*)"[^>]* checked', page))
    for name, options in re.findall(r'<select name="(\w+)"(.*?)</select>', page, re.S):
        values[name] = next(iter(re.findall(r'value="([^"]*)" selected', options)), "")
    return values


def test_the_home_page_starts_from_the_last_rules_partner_and_deck(ana):
    form = {"rules": "quito", "seats": "4", "partner": "6", "deck": "french", "chicas_to_win": "3"}
    ana.post("/play/", form)
    assert chosen(ana.read("/")).items() >= form.items()


def test_a_bare_play_button_forgets_nothing(ana):
    ana.post("/play/", {"rules": "quito"})
    ana.post("/play/", {"level": 1})
    assert chosen(ana.read("/"))["rules"] == "quito"


def test_trying_the_next_level_keeps_the_chosen_partner(ana):
    ana.post("/play/", {"rules": "clasico", "seats": 4, "level": 2, "partner": 6})
    for _ in range(3):
        code = deal(ana, 2, 6, 2, **find_moment(lambda state, _: state.winner == 0, seats=4))
    assert 'name="partner" value="6"' in ana.read(f"/t/{code}/suggestion/")


def test_an_invitation_starts_from_the_last_one(ana):
    form = {"rules": "sencillo", "seats": "4", "clock": "30"}
    ana.invite(**form)
    assert chosen(ana.read("/invite/")).items() >= form.items()
    assert chosen(ana.read("/"))["rules"] == "clasico"


def test_a_mangled_cookie_leaves_the_usual_choices(ana):
    ana.cookies["play"] = "rules=<b>&partner=99&x"
    assert ana.get("/").status_code == 200
    assert chosen(ana.read("/"))["rules"] == "clasico"


def test_two_unfinished_matches_read_differently(ana):
    deal(ana, 2)
    advance(deal(ana, 2), 2)
    lines = re.findall(r'class="listing resume".*?>(.*?)</a>', ana.read("/"), re.S)
    assert len(set(lines)) == 2
