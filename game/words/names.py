"""Names as they stand in a sentence, and what the two sides are called for one viewer."""

import re
import unicodedata
from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.rules import side_of

# Bots of one level would share a name, so each takes its seat's volcano instead.
VOLCANOES = ("Imbabura", "Cotopaxi", "Cayambe", "Pichincha")


def isolate_bidi(name: str) -> str:
    """A name that can stand in a sentence without turning the rest of it right to left."""
    right_to_left = not name.isascii() and any(
        unicodedata.bidirectional(char) in ("R", "AL") for char in name
    )
    return f"\u2068{name}\u2069" if right_to_left else name


def with_article(name: str) -> str:
    """A level's name as the catalogue has it ("la Llama"). No person's seat has such a name."""
    return pgettext("with its article", name)


def format_with_name(text: str, name: str, **values: object) -> str:
    """Fills in a sentence about a seat. A bot's article takes its capital, or makes al and del."""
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
