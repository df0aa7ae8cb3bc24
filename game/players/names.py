"""Compares players' names, including look-alikes, and keeps them distinct."""

import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

from confusable_homoglyphs import confusables
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_noop

from game.bots.levels import LEVELS
from game.words.names import VOLCANOES

MAX_NAME = 24
_WORDS_FOR_SEATS = (
    gettext_noop("You"),
    gettext_noop("Us"),
    gettext_noop("Rivals"),
    gettext_noop("Guest"),
)
_ALIKE = str.maketrans("i1|0", "lllo")


def folded(text: str) -> str:
    """Without case or accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(char for char in letters if not unicodedata.combining(char)).casefold()


@lru_cache(4096)
def look_of(name: str) -> str:
    """Equal for two names that a reader could mistake for each other."""
    parts = unicodedata.normalize("NFKD", name)
    drawn = (char for char in parts if unicodedata.category(char)[0] not in "CMZ")
    return "".join(map(_as_latin, drawn)).casefold().translate(_ALIKE)


def in_latin(text: str) -> str:
    """Removes invisible characters, and replaces look-alike letters with Latin ones."""
    drawn = (c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf")
    return "".join(c if "LATIN" in unicodedata.name(c, "") else _as_latin(c) for c in drawn)


def _as_latin(char: str) -> str:
    found = not char.isascii() and confusables.is_confusable(char, preferred_aliases=["latin"])
    twins = (twin["c"] for each in found or () for twin in each["homoglyphs"])
    return next((twin for twin in twins if twin.isascii()), char)


@cache
def _reserved_looks() -> frozenset[str]:
    words = [*VOLCANOES, *(level.name for level in LEVELS.values())]
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            words += map(translation.gettext, _WORDS_FOR_SEATS)
    return frozenset(map(look_of, words))


def is_reserved(name: str) -> bool:
    """Whether it looks like a bot's name, or like a label such as "You" or "Rivals"."""
    return look_of(name) in _reserved_looks()


def distinct_name(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if it looks like one of `taken`."""
    others = set(map(look_of, taken))
    candidate, number = name, 1
    while look_of(candidate) in others:
        number += 1
        candidate = f"{name[: MAX_NAME - len(str(number)) - 1]} {number}"
    return candidate
