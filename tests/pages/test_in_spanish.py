import pytest

from tests.daily.helpers import end, score, words
from tests.harness.factories import deal


@pytest.fixture(autouse=True)
def in_spanish(ana, settings):
    ana.cookies[settings.LANGUAGE_COOKIE_NAME] = "es"


def test_a_label_agrees_with_its_figure(ana):
    score(ana, 10)
    assert "Reto 1 Ganado 1" in words(ana.read("/daily/archive/"))
    assert "Partida 1 Ganada 1 Caídas 0" in words(ana.read("/me/"))
    end(deal(ana, 1), (40, 16), 0)
    assert "Partidas 2 Ganadas 2" in words(ana.read("/me/"))


def test_a_bot_has_its_article_in_the_sentences_of_a_page(ana):
    assert "Le toca al Zorro" in words(ana.page(deal(ana, 5, dealer=0)))
    deal(ana, 1, 2, 3)
    assert "con la Llama" in words(ana.read("/me/"))
    assert "el mismo bot: la Tortuga" in words(ana.read("/daily/"))
