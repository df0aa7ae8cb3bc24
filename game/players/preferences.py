"""How a player likes their table. It is a cookie that follows them: see following.py."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from functools import lru_cache

from django.http import HttpRequest

from game.words.decks import DECKS

from . import preference_cookies

COOKIE = "prefs"
_SWITCH = ("on", "off")
CHOICES = {
    "deck": tuple(DECKS),
    "pace": ("relaxed", "normal", "fast"),
    "sound": _SWITCH,
    "banter": _SWITCH,
    "twice": _SWITCH,
    "only": _SWITCH,
    "labels": _SWITCH,
}


@dataclass(frozen=True, slots=True)
class Preferences:
    deck: str = "spanish"
    pace: str = "normal"
    sound: str = "on"
    banter: str = "on"
    #: The first tap only lifts a card.
    twice: str = "off"
    #: An only move plays itself.
    only: str = "off"
    #: The cards in the hand say what they take, and show it on the mesa.
    labels: str = "on"

    def updated(self, values: Mapping[str, object]) -> "Preferences":
        """With whichever of the values are real choices."""
        known = {name: str(values[name]) for name in CHOICES if values.get(name) in CHOICES[name]}
        return replace(self, **known)

    def __str__(self) -> str:
        return "|".join(f"{name}:{value}" for name, value in asdict(self).items())


@lru_cache(256)
def parse_preferences(text: str) -> Preferences:
    pairs = (part.partition(":") for part in text.split("|"))
    return Preferences().updated({name: value for name, _, value in pairs})


def keep_preferences(request: HttpRequest, values: Mapping[str, object]) -> None:
    before = get_preferences(request.COOKIES)
    if any(name in CHOICES and values[name] for name in values):
        preference_cookies.keep(request, COOKIE, str(before.updated(values)))


def get_preferences(cookies: Mapping[str, str]) -> Preferences:
    return parse_preferences(cookies.get(COOKIE, "")[:200])
