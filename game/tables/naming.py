"""What the seats and the two sides are called, for one viewer."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from game.bots.levels import LEVELS
from game.players.names import isolated
from game.rules import side_of

from .table import Sitter

# Bots of one level would share a name, so each takes its seat's volcano instead.
VOLCANOES = ("Imbabura", "Cotopaxi", "Cayambe", "Pichincha")


def seat_names(sitters: Sequence[Sitter]) -> tuple[str, ...]:
    levels = [sitter.level for sitter in sitters]

    def name(number: int, sitter: Sitter) -> str:
        if sitter.level is None:
            return isolated(sitter.name) or _("Guest")
        shared = levels.count(sitter.level) > 1
        return VOLCANOES[number] if shared else str(LEVELS[sitter.level].name)

    return tuple(name(number, sitter) for number, sitter in enumerate(sitters))


def side_name(side: int, names: Sequence[str], viewer: int | None) -> str:
    ours = viewer is not None and side_of(viewer) == side
    if len(names) == 2:
        return _("You") if ours else names[side]
    if viewer is None:
        return _("%(one)s and %(other)s") % {"one": names[side], "other": names[side + 2]}
    return _("Us") if ours else _("Rivals")
