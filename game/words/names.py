"""Formats the names of players, bots and sides for use in sentences."""

import re
import unicodedata
from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.rules import side_of

# Several bots of the same level at one table get these names, by seat.
VOLCANOES = ("Imbabura", "Cotopaxi", "Cayambe", "Pichincha")


def isolate_bidi(name: str) -> str:
    """Wraps a right-to-left name in Unicode isolates, so that it cannot reorder the sentence."""
    right_to_left = not name.isascii() and any(
        unicodedata.bidirectional(char) in ("R", "AL") for char in name
    )
    return f"\u2068{name}\u2069" if right_to_left else name


def with_article(name: str) -> str:
    """Adds the article to a bot level's name ("la Llama"). People cannot have these names."""
    return pgettext("with its article", name)


def format_with_name(text: str, name: str, **values: object) -> str:
    """Formats a sentence that contains %(name)s.

    A bot's article is capitalized at the start of a sentence, and contracted to "al" or "del".
    """
    called = with_article(name)
    if called == name:
        return text % {"name": name, **values}
    if called.startswith("el "):
        text = re.sub(r"\b([Aa]|[Dd]e) %\(name\)s", rf"\1l {name}", text)
    text = re.sub(r"(^|[.!?] )%\(name\)s", rf"\1{called[0].upper()}{called[1:]}", text)
    return text % {"name": called, **values}


def join_names(one: str, other: str) -> str:
    return _("%(one)s and %(other)s") % {"one": one, "other": other}


def side_name(side: int, names: Sequence[str], viewer: int | None) -> str:
    ours = viewer is not None and side_of(viewer) == side
    if len(names) == 2:
        return _("You") if ours else names[side]
    if viewer is None:
        return join_names(names[side], names[side + 2])
    return _("Us") if ours else _("Rivals")
