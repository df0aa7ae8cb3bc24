"""The display names of the seats."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from game.bots.levels import LEVELS
from game.players.names import distinct_name, is_reserved
from game.words.names import VOLCANOES, isolate_bidi

from ..participants import Occupant


def has_twin(occupant: Occupant, occupants: Sequence[Occupant]) -> bool:
    """Whether another bot has the same level. Such bots get a name and an outfit by seat."""
    return (
        occupant.level is not None and sum(other.level == occupant.level for other in occupants) > 1
    )


def get_seat_names(occupants: Sequence[Occupant]) -> tuple[str, ...]:
    """Unique names. A person's name never looks like a bot's, or like "You"."""
    names: list[str] = []
    for number, occupant in enumerate(occupants):
        if occupant.level is not None:
            twin = has_twin(occupant, occupants)
            names.append(VOLCANOES[number] if twin else LEVELS[occupant.level].name)
        else:
            taken = [*names, occupant.name] if is_reserved(occupant.name) else names
            names.append(isolate_bidi(distinct_name(occupant.name or _("Guest"), taken)))
    return tuple(names)
