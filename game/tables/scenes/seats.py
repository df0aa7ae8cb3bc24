"""What the seats are called."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from game.bots.levels import LEVELS
from game.players.names import distinct_name, is_reserved
from game.words.names import VOLCANOES, isolated

from ..participants import Sitter


def has_twin(sitter: Sitter, sitters: Sequence[Sitter]) -> bool:
    """Bots of one level are told apart by their seats: each has a name and an outfit."""
    return sitter.level is not None and sum(other.level == sitter.level for other in sitters) > 1


def seat_names(sitters: Sequence[Sitter]) -> tuple[str, ...]:
    """No two read alike, and no person's reads as a bot's or as "You", whatever was stored."""
    names: list[str] = []
    for number, sitter in enumerate(sitters):
        if sitter.level is not None:
            twin = has_twin(sitter, sitters)
            names.append(VOLCANOES[number] if twin else LEVELS[sitter.level].name)
        else:
            taken = [*names, sitter.name] if is_reserved(sitter.name) else names
            names.append(isolated(distinct_name(sitter.name or _("Guest"), taken)))
    return tuple(names)
