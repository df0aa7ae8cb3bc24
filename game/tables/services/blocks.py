"""The rule that two players with a block between them are not seated together.

`open_table` and `LockedMatch.save` enforce it, so it covers every way of seating people.
Other code calls it only to refuse earlier.
"""

from collections.abc import Iterable
from uuid import UUID

from django.utils.translation import gettext as _

from game.players.permissions import blocks_among
from game.web.exceptions import Refusal

from ..kinds import KINDS
from ..participants import Occupant


def get_player_ids(occupants: Iterable[Occupant]) -> set[UUID]:
    return {player_id for occupant in occupants for player_id in occupant.player_ids}


def has_blocks(kind: str, seated: Iterable[Occupant], newcomers: set[UUID]) -> bool:
    """Whether a newcomer has a block with another newcomer, or with someone who is seated."""
    if not newcomers or not KINDS[kind].respects_blocks:
        return False
    everyone = get_player_ids(seated) | newcomers
    return len(everyone) > 1 and any(pair & newcomers for pair in blocks_among(everyone))


def check_blocks(kind: str, seated: Iterable[Occupant], newcomers: set[UUID]) -> None:
    if has_blocks(kind, seated, newcomers):
        if len(newcomers) == 1:
            raise Refusal(_("You cannot sit at this table."), 403)
        raise Refusal(_("Some of these players cannot sit at the same table."), 403)
