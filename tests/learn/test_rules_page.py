"""The rules page and panel say what the engine does under the options in force."""

import json
from dataclasses import replace
from html import unescape
from pathlib import Path
from urllib.parse import urlencode

import pytest

from game.learn.links import rules_query
from game.rules import OPTIONS, PRESETS
from game.tables.forms import RulesForm
from game.web.forms import clean_or_400
from tests.harness.factories import deal, shown_cards

pytestmark = pytest.mark.django_db

CLASICO = PRESETS["clasico"]
ONE_CHANGE = [
    replace(CLASICO, **{name: value})
    for name, values in OPTIONS.items()
    for value in values
    if value != getattr(CLASICO, name)
]


def prose(client, rules):
    """The explanations, without the form or the table that merely lists the options."""
    page = unescape(client.get(f"/rules/?{urlencode(rules_query(rules))}").text)
    return page[page.index('id="rule-cards"') : page.index('id="rule-options"')]


def test_every_value_of_every_option_changes_the_explanation(client):
    pages = [prose(client, rules) for rules in (CLASICO, *ONE_CHANGE)]
    assert len(set(pages)) == len(pages)


@pytest.mark.parametrize(
    ("preset", "said", "unsaid"),
    [
        ("clasico", "You take 1 + 2 + 4.", "Only a caída scores"),
        ("clasico", "23 cards: 6 + 3 = 9, rounded up to 10.", "Falla"),
        ("sencillo", "23 cards: 3 over twenty, rounded up to 4.", "from the count"),
        ("quito", "together score only 2.", "You take 1 + 2 + 4."),
        ("quito", "It takes 2 chicas", "That wins the chica."),
    ],
)
def test_the_examples_follow_the_preset(client, preset, said, unsaid):
    page = prose(client, PRESETS[preset])
    assert said in page
    assert unsaid not in page


def test_rules_survive_their_link():
    for rules in (*PRESETS.values(), *ONE_CHANGE):
        assert clean_or_400(RulesForm(rules_query(rules)))["rules"] == rules
    assert rules_query(PRESETS["quito"]) == {"rules": "quito"}


def test_it_says_whose_game_it_is_and_draws_the_visitors_deck(client):
    client.cookies["prefs"] = "deck:sicilian"
    page = client.get("/rules/").text
    assert "The game is Ecuadorian; only the deck is Spanish." in page
    assert "cards/sicilian.svg#7o" in page
    assert "After the 7 comes the donna" in page
    assert shown_cards(page) == set()


def test_an_unknown_preset_is_named(client):
    response = client.get("/rules/?rules=cuenca")
    assert response.status_code == 400
    assert "cuenca" in response.text


def test_a_tables_panel_has_its_own_rules_and_its_page_a_way_back(ana):
    code = deal(ana, 1, rules=replace(CLASICO, ronda=0))
    panel = ana.read(f"/t/{code}/rules/", headers={"HX-Request": "true"})
    assert "it pays nothing and is not announced" in panel
    assert "<html" not in panel
    assert f'href="/t/{code}/">Back to the table' in ana.read(f"/t/{code}/rules/")
    assert ana.get("/t/NOSUCH/rules/").status_code == 404


def test_the_manual_lists_every_option_as_the_engine_has_it():
    manual = (Path(__file__).parents[2] / "docs/rules.md").read_text()
    for name, values in OPTIONS.items():
        presets = [json.dumps(getattr(rules, name)) for rules in PRESETS.values()]
        cells = " | ".join([", ".join(map(json.dumps, values)), *presets])
        (row,) = [line for line in manual.splitlines() if line.startswith(f"| `{name}` |")]
        assert row.endswith(f"| {cells} |")
