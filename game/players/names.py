"""Names and other short texts that people type and others read."""

import unicodedata
from collections.abc import Iterable

from django.utils.translation import gettext as _

from .refusals import Refusal

MAX_NAME = 24

# Emoji and several scripts need the joiners, and flags need the tags.
_HARMLESS_FORMATS = {"\u200c", "\u200d", *map(chr, range(0xE0020, 0xE0080))}
_BLANK_LETTERS = set("\u115f\u1160\u2800\u3164\uffa0")


def plain_text(text: str) -> str:
    """One line, without the control characters that could reorder or hide the text around it."""
    kept = "".join(
        char
        for char in unicodedata.normalize("NFC", text)
        if char.isspace()
        or char in _HARMLESS_FORMATS
        or (unicodedata.category(char) not in ("Cc", "Cf", "Cs") and char not in _BLANK_LETTERS)
    )
    line = " ".join(kept.split())
    visible = any(unicodedata.category(char)[0] in "LNPS" for char in line)
    return line if visible else ""


def clean_name(text: str) -> str:
    name = plain_text(text)
    if not name:
        raise Refusal(_("Type a name, so that the others know who you are."))
    if len(name) > MAX_NAME:
        raise Refusal(
            _("That name is too long: it can have up to %(limit)s characters.")
            % {"limit": MAX_NAME}
        )
    return name


def distinct_name(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if someone here already has it."""
    others = {other.casefold() for other in taken}
    candidate, number = name, 1
    while candidate.casefold() in others:
        number += 1
        candidate = f"{name[: MAX_NAME - len(str(number)) - 1]} {number}"
    return candidate


def isolated(name: str) -> str:
    """A name that can stand in a sentence without turning the rest of it right to left."""
    right_to_left = not name.isascii() and any(
        unicodedata.bidirectional(char) in ("R", "AL") for char in name
    )
    return f"\u2068{name}\u2069" if right_to_left else name
