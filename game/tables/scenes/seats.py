"""What the seats are called."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from game.bots.levels import LEVELS
from game.words.names import VOLCANOES, isolated

from ..table import Sitter


def has_twin(sitter: Sitter, sitters: Sequence[Sitter]) -> bool:
    """Bots of one level are told apart by their seats: each has a name and an outfit."""
    return sitter.level is not None and sum(other.level == sitter.level for other in sitters) > 1


def seat_names(sitters: Sequence[Sitter]) -> tuple[str, ...]:
    def name(number: int, sitter: Sitter) -> str:
        if sitter.level is None:
            return isolated(sitter.name) or _("Guest")
        return VOLCANOES[number] if has_twin(sitter, sitters) else str(LEVELS[sitter.level].name)

    return tuple(name(number, sitter) for number, sitter in enumerate(sitters))
