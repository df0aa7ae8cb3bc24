"""Reads and saves `Player.preferences`: table settings, language, lessons and last choices."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils import translation

from game.words.decks import DECKS

from .identity import FIRST_DECK, get_identity, get_or_create_player, loaded_identity
from .locking import lock_players
from .models import Player

# The keys of `Player.preferences`. Each value is a short text.
TABLE_SETTINGS, LANGUAGE = "prefs", settings.LANGUAGE_COOKIE_NAME
LAST_PLAY, LAST_INVITE, LESSONS, DECLINED = "play", "invite", "lessons", "declined"
#: These two are lists of words, separated by dots, and only ever grow.
_LISTS = (LESSONS, DECLINED)
MAX_LENGTH = 600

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
    """How the player likes their table."""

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


def _parse_pairs(text: str) -> dict[str, str]:
    """Reads "deck:french|pace:fast". Values that are not among the choices are ignored."""
    pairs = (part.partition(":") for part in text.split("|"))
    return {name: value for name, _, value in pairs if value in CHOICES.get(name, ())}


@lru_cache(256)
def parse_preferences(text: str) -> Preferences:
    return Preferences(**_parse_pairs(text))


def get_preferences(request: HttpRequest) -> Preferences:
    return parse_preferences(f"deck:{read(request, FIRST_DECK)}|{read(request, TABLE_SETTINGS)}")


def get_language(request: HttpRequest) -> str:
    """That of the address (/es/), else the player's, else the browser's."""
    chosen = read(request, LANGUAGE)
    if chosen in dict(settings.LANGUAGES) and not translation.get_language_from_path(request.path):
        return chosen
    return translation.get_language_from_request(request, check_path=True)


def read(request: HttpRequest, name: str) -> str:
    identity = loaded_identity(request)
    return identity.preferences.get(name, "") if identity else ""


@transaction.atomic
def save(request: HttpRequest, values: Mapping[str, str], overwrite: bool = True) -> None:
    """A visitor becomes a player by this, so that signing in and out cannot lose it."""
    player = get_or_create_player(request)
    lock_players(player.id)
    row = Player.objects.filter(id=player.id)
    stored = row.values_list("preferences", flat=True).get()
    player.preferences = merge(values, stored) if overwrite else merge(stored, values)
    row.update(preferences=player.preferences)


def save_choices(request: HttpRequest, values: Mapping[str, Any]) -> None:
    """Saves any table settings and language among a form's cleaned values."""
    chosen = {LANGUAGE: values["language"]} if values.get("language") else {}
    if changed := {name: values[name] for name in CHOICES if values.get(name) in CHOICES[name]}:
        # Only what was chosen is stored, so that signing in cannot pass on a default as a choice.
        pairs = _parse_pairs(read(request, TABLE_SETTINGS)) | changed
        chosen[TABLE_SETTINGS] = "|".join(f"{name}:{value}" for name, value in pairs.items())
    if chosen:
        save(request, chosen)


def save_guessed_language(request: HttpRequest) -> None:
    """Before the player goes to another browser, which might guess another language."""
    save(request, {LANGUAGE: translation.get_language() or ""}, overwrite=False)


def merge(winner: Mapping[str, str], other: Mapping[str, str]) -> dict[str, str]:
    both = {**other, **winner}
    for name in winner.keys() & other.keys() & set(_LISTS):
        words = ".".join(sorted({*winner[name].split("."), *other[name].split(".")} - {""}))
        both[name] = words if len(words) <= MAX_LENGTH else winner[name]
    return both


def import_old_cookies(request: HttpRequest) -> None:
    """Releases up to 1.2 kept these in cookies. They move to the player on the first request."""
    identity = get_identity(request)
    old = {
        name: value
        for name in (TABLE_SETTINGS, LAST_PLAY, LAST_INVITE, *_LISTS)
        # Another program on this host may have a cookie of the same name.
        if 0 < len(value := request.COOKIES.get(name, "")) <= MAX_LENGTH
        and value.isascii()
        and value.isprintable()
    }
    if old and not identity.was_signed_out:
        identity.has_old_cookies = True
        language = request.COOKIES.get(LANGUAGE, "")
        known = {LANGUAGE: language} if language in dict(settings.LANGUAGES) else {}
        save(request, old | known, overwrite=False)
    identity.cookies |= dict.fromkeys(old, "")
