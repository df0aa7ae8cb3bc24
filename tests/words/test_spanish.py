"""The Spanish keeps to docs/spanish.md."""

import re

import pytest
from django.utils import translation

from game.bots.levels import LEVELS
from game.rules import Played, Position
from game.words.decks import DECKS
from game.words.events import Narrator
from game.words.names import format_with_name, with_article
from tests.cuarenta_site.test_translations import messages
from tests.harness.server import ROOT


@pytest.fixture(autouse=True)
def in_spanish():
    with translation.override("es"):
        yield


@pytest.fixture(scope="module")
def catalogue():
    return {
        (each.context, each.id): " ".join(each.string) if each.pluralizable else each.string
        for each in messages()
    }


def test_no_rejected_word_is_in_the_catalogue(catalogue):
    guide = (ROOT / "docs/spanish.md").read_text(encoding="utf-8")
    words = ", ".join(re.findall(r"\(not (.+)\)$", guide, re.MULTILINE)).split(", ")
    assert "asiento" in words
    rejected = re.compile(rf"\b({'|'.join(words)})(e?s)?\b", re.IGNORECASE)
    assert [text for text in catalogue.values() if rejected.search(text)] == []


def test_puntaje_is_only_a_rating(catalogue):
    uses = [str(english) for (_, english), text in catalogue.items() if "puntaje" in text.lower()]
    assert uses
    assert [each for each in uses if not re.search(r"\brat(ed|ing)", each, re.IGNORECASE)] == []


def test_no_template_puts_a_bots_article_where_it_would_have_to_change(catalogue):
    call = re.compile(
        r"""_\((["'])((?:(?!\1).)+)\1, [^()]*?(\w+)=[\w.\[\]]+\.(?:with_article|called)"""
    )
    found = [
        (catalogue[None, english], blank)
        for path in (ROOT / "templates").rglob("*.html")
        for _, english, blank in call.findall(path.read_text(encoding="utf-8"))
    ]
    assert len(found) > 10
    for spanish, blank in found:
        assert not re.search(rf"(^|[.!?] |\b(a|de) )%\({blank}\)s", spanish), spanish


def test_every_level_has_an_article_in_spanish_and_none_in_english():
    for level in LEVELS.values():
        assert level.with_article in (f"el {level.name}", f"la {level.name}")
        assert with_article(level.name) == level.with_article
        with translation.override("en"):
            assert with_article(level.name) == level.with_article == level.name


@pytest.mark.parametrize(
    ("text", "name", "said"),
    [
        ("%(name)s bota.", "Llama", "La Llama bota."),
        ("Ya. %(name)s bota.", "Oso", "Ya. El Oso bota."),
        ("Mano 1: reparte %(name)s.", "Oso", "Mano 1: reparte el Oso."),
        ("Le toca a %(name)s", "Zorro", "Le toca al Zorro"),
        ("Le toca a %(name)s", "Tortuga", "Le toca a la Tortuga"),
        ("A %(name)s le tocan", "Cuy", "Al Cuy le tocan"),
        ("la ronda de %(name)s", "Cóndor", "la ronda del Cóndor"),
        ("Pierde %(name)s", "Cuy", "Pierde el Cuy"),
        ("Le toca a %(name)s", "el Zorro", "Le toca a el Zorro"),
        ("%(name)s bota.", "ana 100%", "ana 100% bota."),
        ("%(name)s bota.", "Llama 2", "Llama 2 bota."),
    ],
)
def test_a_bot_takes_its_article_and_a_person_is_left_as_typed(text, name, said):
    assert format_with_name(text, name) == said


def test_the_winners_take_their_articles_but_a_score_does_not():
    two = Narrator(DECKS["spanish"], ("Ana", "Llama"), 0)
    assert (two.winners(1), two.score((12, 40))) == ("Ganó la Llama", "Tú 12, Llama 40")
    four = Narrator(DECKS["spanish"], ("Ana", "Llama", "Luis", "Oso"), None)
    assert four.winners(1) == "Ganaron la Llama y el Oso"


@pytest.mark.parametrize(
    ("last", "viewer", "said"),
    [
        ("Jb", 0, "Le caes con la sota. Caída +2."),
        ("Jb", 3, "La Llama te cae con la sota. Caída +2."),
        ("Jb", 1, "La Llama le cae con la sota. Caída +2."),
        ("Jb", None, "La Llama le cae con la sota. Caída +2."),
        ("2b", 3, "La Llama levanta la sota."),
    ],
)
def test_a_caida_is_told_as_falling_on_someone(last, viewer, said):
    event = Played(0, Position(("Jo",), ("2b", "Jb"), last=last).legal_plays()[0], (0, 0), (0, 0))
    narrator = Narrator(DECKS["spanish"], ("Llama", "Ana", "Luis", "Eva"), viewer)
    assert narrator.tell(event).text == said
