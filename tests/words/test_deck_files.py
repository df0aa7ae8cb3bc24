"""Every deck's sprite keeps the contract in docs/artwork.md."""

import gzip
from pathlib import Path
from xml.etree import ElementTree

import pytest

from game.pages.views.home import EXAMPLE

CARDS = Path(__file__).parents[2] / "static" / "cards"
SVG = "{http://www.w3.org/2000/svg}"
DECKS = ["spanish", "french", "numeral", "neapolitan", "sicilian"]
FILES = DECKS + [f"{deck}-preview" for deck in DECKS]
FACES = {rank + suit for rank in "A234567JQK" for suit in "oceb"}
SYMBOLS = FACES | {"back", "spare8", "spare9", "spare10"}
STRUCTURE = {"svg", "defs", "symbol", "g", "use"}
SHAPES = {"path", "rect", "circle", "ellipse", "line", "polygon", "polyline"}


def read(name):
    return ElementTree.parse(CARDS / f"{name}.svg").getroot()


def gzipped_size(name):
    return len(gzip.compress((CARDS / f"{name}.svg").read_bytes()))


@pytest.mark.parametrize("deck", DECKS)
def test_a_deck_has_every_card_at_card_size(deck):
    boxes = {symbol.get("id"): symbol.get("viewBox") for symbol in read(deck).iter(f"{SVG}symbol")}
    assert {card: boxes.get(card) for card in SYMBOLS} == dict.fromkeys(SYMBOLS, "0 0 200 300")


@pytest.mark.parametrize("deck", DECKS)
def test_no_card_is_blank_or_a_copy_of_another(deck):
    drawings = {
        b"".join(ElementTree.tostring(part) for part in symbol)
        for symbol in read(deck).iter(f"{SVG}symbol")
        if symbol.get("id") in SYMBOLS
    }
    assert len(drawings - {b""}) == len(SYMBOLS)


@pytest.mark.parametrize("name", FILES)
def test_only_flat_shapes_are_used(name):
    for element in read(name).iter():
        assert element.tag.removeprefix(SVG) in STRUCTURE | SHAPES
        for attribute, value in element.items():
            assert attribute not in {"style", "class"}
            assert not attribute.startswith("on")
            assert "url(" not in value


@pytest.mark.parametrize("name", FILES)
def test_every_reference_finds_one_part_in_the_same_file(name):
    root = read(name)
    targets = [f"#{element.get('id')}" for element in root.iter() if element.get("id")]
    assert len(targets) == len(set(targets))
    assert {use.get("href") for use in root.iter(f"{SVG}use")} <= set(targets)


@pytest.mark.parametrize("deck", DECKS)
def test_a_deck_is_a_small_download(deck):
    assert gzipped_size(deck) <= 60_000


@pytest.mark.parametrize("deck", DECKS)
def test_a_preview_is_a_small_picture(deck):
    assert read(f"{deck}-preview").get("viewBox") == "0 0 360 240"
    assert gzipped_size(f"{deck}-preview") < 13_000


@pytest.mark.parametrize("deck", DECKS)
def test_a_preview_has_the_home_pages_cards_as_the_deck_draws_them(deck):
    def parts(name):
        found = (each for each in read(name).iter() if each.get("id"))
        return {each.get("id"): ElementTree.tostring(each).strip() for each in found}

    preview = parts(f"{deck}-preview")
    assert preview.keys() >= {*EXAMPLE.takes, EXAMPLE.move.card}
    assert preview.items() <= parts(deck).items()
