"""Creating and deleting a tournament, and changing its settings and organisers."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from game.players.locking import lock_players
from game.web.exceptions import Refusal

from ..confirmations import Confirmed, require_confirmation
from ..lineups import Lineup
from ..models import EventType, Tournament, key_matches, new_key
from ..overview import Overview
from . import draws, entrants, notifications
from .locking import lock_tournament

MAX_ORGANISERS = 5


@transaction.atomic
def create(player_id: UUID, lineups: Sequence[Lineup], **settings: Any) -> Tournament:
    lock_players(player_id)
    tournament = Tournament.objects.create(**settings)
    tournament.organisers.create(player_id=player_id)
    with lock_tournament(tournament.code, player_id) as locked:
        entrants.create_entrants(locked, lineups)
    return tournament


def update(code: str, player_id: UUID, confirmed: Confirmed, title: str, **options: Any) -> None:
    """The title can always change. The other options are fixed once the first game begins."""
    with lock_tournament(code, player_id) as locked:
        locked.role.require_organiser()
        locked.tournament.title = title
        if any(getattr(locked.tournament, name) != value for name, value in options.items()):
            draws.cancel_draw(locked, confirmed)
            for name, value in options.items():
                setattr(locked.tournament, name, value)


def set_signing_up(code: str, player_id: UUID, is_open: bool) -> None:
    with lock_tournament(code, player_id) as locked:
        locked.role.require_organiser()
        locked.tournament.signing_up = is_open


def check_organiser_key(overview: Overview, key: str) -> None:
    if not key_matches(key, overview.tournament.organiser_key):
        raise Refusal(_("This link has already been used. Ask the organiser for a new one."), 404)


@transaction.atomic
def add_organiser(code: str, player_id: UUID, key: str | None) -> None:
    """`key` is from the invitation link, which works once. If no organiser is left, any entrant
    may take over without a key.
    """
    lock_players(player_id)
    with lock_tournament(code, player_id) as locked:
        if locked.role.is_organiser:
            return
        if key is not None:
            check_organiser_key(locked.overview, key)
        elif locked.overview.organisers or locked.role.entrant is None:
            raise Refusal(_("Only an organiser can add another."), 403)
        if len(locked.overview.organisers) >= MAX_ORGANISERS:
            raise Refusal(_("A tournament can have up to %s organisers.") % MAX_ORGANISERS, 409)
        locked.tournament.organisers.create(player_id=player_id)
        locked.tournament.organiser_key = new_key()
        locked.log(EventType.ORGANISER_JOINED)


def delete(code: str, player_id: UUID, confirmed: Confirmed) -> None:
    with lock_tournament(code, player_id) as locked:
        locked.role.require_organiser()
        message = _("Delete this tournament, with all its results, for everyone?")
        require_confirmation(
            confirmed, "delete", message, _("Yes, delete it"), [_("This cannot be undone.")]
        )
        notifications.clear_notices(locked.overview)
        locked.close()
        locked.tournament.delete()
