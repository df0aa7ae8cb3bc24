"""What the seats are called."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from game.bots.levels import LEVELS
from game.words.names import VOLCANOES, isolated

from ..table import Sitter


def seat_names(sitters: Sequence[Sitter]) -> tuple[str, ...]:
    levels = [sitter.level for sitter in sitters]

    def name(number: int, sitter: Sitter) -> str:
        if sitter.level is None:
            return isolated(sitter.name) or _("Guest")
        shared = levels.count(sitter.level) > 1
        return VOLCANOES[number] if shared else str(LEVELS[sitter.level].name)

    return tuple(name(number, sitter) for number, sitter in enumerate(sitters))
