"""Names as they stand in a sentence, and what the two sides are called for one viewer."""

import unicodedata
from collections.abc import Sequence

from django.utils.translation import gettext as _

from game.rules import side_of

# Bots of one level would share a name, so each takes its seat's volcano instead.
VOLCANOES = ("Imbabura", "Cotopaxi", "Cayambe", "Pichincha")


def isolated(name: str) -> str:
    """A name that can stand in a sentence without turning the rest of it right to left."""
    right_to_left = not name.isascii() and any(
        unicodedata.bidirectional(char) in ("R", "AL") for char in name
    )
    return f"\u2068{name}\u2069" if right_to_left else name


def side_name(side: int, names: Sequence[str], viewer: int | None) -> str:
    ours = viewer is not None and side_of(viewer) == side
    if len(names) == 2:
        return _("You") if ours else names[side]
    if viewer is None:
        return _("%(one)s and %(other)s") % {"one": names[side], "other": names[side + 2]}
    return _("Us") if ours else _("Rivals")
