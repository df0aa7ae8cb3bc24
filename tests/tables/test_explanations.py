"""Every card that leaves the mesa, and every point paid or withheld, is put into words."""

import re

import pytest
from django.utils import translation

from game.rules import PRESETS, Counted, Played, Position, Withheld, count_piles
from game.words.counts import award_sentence, count_aloud
from game.words.decks import DECKS
from game.words.events import Narrator
from game.words.plays import WITHHELD
from tests.harness.factories import advance, deal, find_moment, rig


def told(position, deck="spanish", viewer=0):
    event = Played(0, position.legal_plays()[0], (0, 0), (0, 0))
    return Narrator(DECKS[deck], ("Ana", "Luis"), viewer).tell(event)


def test_an_addition_with_a_run_that_stops():
    telling = told(Position(("7o",), ("Ab", "3b", "5b", "6b", "Jb", "Kb"), last="6b"))
    assert telling.text == (
        "You take 1 + 6 with the 7, and the sota above it. An addition is not a caída."
    )
    assert [toast.title for toast in telling.toasts] == ["¡ESCALERA!", ""]


@pytest.mark.parametrize(
    ("deck", "language", "text"),
    [
        (
            "spanish",
            "es",
            "Ana te cae con la sota, más el caballo y el rey en escalera. Caída y limpia +4.",
        ),
        (
            "french",
            "en",
            "Ana takes the jack, and the queen and the king above it. Caída y limpia +4.",
        ),
        ("numeral", "es", "Ana te cae con el 8, más el 9 y el 10 en escalera. Caída y limpia +4."),
        (
            "neapolitan",
            "en",
            "Ana takes the fante, and the cavallo and the re above it. Caída y limpia +4.",
        ),
    ],
)
def test_names_follow_the_deck_and_the_language(deck, language, text):
    with translation.override(language):
        assert told(Position(("Jo",), ("Jb", "Qb", "Kb"), last="Jb"), deck, viewer=1).text == text


def test_a_withheld_bonus_says_why():
    assert told(Position(("5o",), ("5b",), "5b", 38)).text.endswith(
        "Caída +2. With 38 points, a limpia does not count."
    )
    assert set(WITHHELD) == set(Withheld)


@pytest.mark.parametrize(
    ("preset", "piles", "score", "sentence", "aloud"),
    [
        ("clasico", (22, 9), 0, "22 cards: 6 + 2 = 8.", (19, [6, 7, 8])),
        ("clasico", (21, 9), 0, "21 cards: 6 + 1 = 7, rounded up to 8.", (19, [6, 7])),
        ("sencillo", (22, 9), 0, "22 cards: 2 over twenty.", (20, [1, 2])),
        (
            "quito",
            (20, 9),
            30,
            "20 cards: 6 + 0 = 6. But with 30 points or more, that does not count.",
            (19, [6]),
        ),
        ("clasico", (18, 18), 0, "18 cards each: 2 to the side that did not deal.", (0, [])),
    ],
)
def test_the_count_is_a_sum(preset, piles, score, sentence, aloud):
    count = count_piles(piles, (score, 0), 1, PRESETS[preset])
    set_aside, called = count_aloud(count)
    assert (award_sentence(count.awards[0], count), (set_aside, list(called))) == (sentence, aloud)


def test_the_count_stays_until_it_is_dismissed_or_the_player_moves(ana):
    moment = find_moment(lambda state, events: Counted in map(type, events) and state.mesa == ())
    code = deal(ana, 1, **moment)
    advance(code, 1)
    assert "<dialog" in ana.page(code)
    assert "<dialog" not in ana.read(f"/t/{code}/?seen=40")
    advance(code, 1)
    assert "<dialog" not in ana.page(code)


def test_a_ronda_that_pays_nothing_is_explained_to_its_holder_alone(ana, luis):
    code = deal(
        ana, luis, rigged={"hand": "7o 7c 7e Ab 2b", "mesa": "", "scores": (30, 0), "rondas": ()}
    )
    assert "With 30 points or more, your ronda does not count." in ana.page(code)
    assert "your ronda does not count" not in luis.page(code)


def test_the_log_keeps_every_play(ana):
    code = deal(ana, 1)
    plies = advance(code).ply
    log = ana.read(f"/t/{code}/log/")
    assert log.count('<li class="play">') == plies
    assert "The count." in log
    assert "data-card" not in log
    assert ana.read(f"/t/{code}/log/?since=3").count('<li class="play">') == 3


def test_a_newcomer_gets_a_tip_on_each_of_the_first_turns(ana):
    pages = []
    for level in (1, 5):
        code = deal(ana, level, seed="03" * 32)
        advance(code, 2)
        pages.append(ana.page(code))
    assert ["for a caída: 2 points" in page for page in pages] == [True, False]


@pytest.mark.parametrize("last", ["Kb", None])
def test_the_tip_speaks_of_the_marked_card_only_when_there_is_one(ana, last):
    code = deal(ana, 1, seed="03" * 32)
    advance(code, 2)
    rig(code, "2o", "Kb", last=last)
    assert ("marked “last”" in ana.page(code)) == bool(last)


def test_the_log_ends_with_a_resignation(ana, luis):
    code = deal(ana, luis)
    advance(code, 3)
    ana.act(code, "resign")
    assert "Ana resigned" in luis.read(f"/t/{code}/log/")


def test_bots_of_one_level_are_told_apart(ana):
    seats = re.findall(r'id="seat-[123]".*?<bdi[^>]*>(.*?)</', ana.page(deal(ana, 2, 2, 2)), re.S)
    assert len(set(seats)) == 3
