"""A new tournament, its settings and its organisers."""

from collections.abc import Sequence
from secrets import compare_digest
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from game.players.locking import lock_players
from game.web.exceptions import Refusal

from ..confirmations import Sure, ask
from ..entries import Entry
from ..models import Happening, Tournament, new_key
from ..overview import Overview
from . import draws, entrants, notifications
from .locking import lock_tournament

MOST_ORGANISERS = 5


@transaction.atomic
def create(player: UUID, entries: Sequence[Entry], **settings: Any) -> Tournament:
    lock_players(player)
    tournament = Tournament.objects.create(**settings)
    tournament.organisers.create(player_id=player)
    with lock_tournament(tournament.code, player) as locked:
        entrants.admit(locked, entries)
    return tournament


def change(code: str, player_id: UUID, sure: Sure, title: str, **play: Any) -> None:
    """The title at any time. How it is played, only until the first game."""
    with lock_tournament(code, player_id) as locked:
        locked.require_organiser()
        locked.tournament.title = title
        if any(getattr(locked.tournament, name) != value for name, value in play.items()):
            draws.take_back(locked, sure)
            for name, value in play.items():
                setattr(locked.tournament, name, value)


def set_signing_up(code: str, player_id: UUID, is_open: bool) -> None:
    with lock_tournament(code, player_id) as locked:
        locked.require_organiser()
        locked.tournament.signing_up = is_open


def check_organiser_key(overview: Overview, key: str) -> None:
    if not compare_digest(key, overview.tournament.organiser_key):
        raise Refusal(_("This link has already been used. Ask the organiser for a new one."), 404)


@transaction.atomic
def join(code: str, player: UUID, key: str | None) -> None:
    """By a link, which works once. An entrant needs none if no organiser is left."""
    lock_players(player)
    with lock_tournament(code, player) as locked:
        if locked.role.organises:
            return
        if key is not None:
            check_organiser_key(locked.overview, key)
        elif locked.overview.organisers or locked.role.entrant is None:
            raise Refusal(_("Only an organiser can add another."), 403)
        if len(locked.overview.organisers) >= MOST_ORGANISERS:
            raise Refusal(_("A tournament can have up to %s organisers.") % MOST_ORGANISERS, 409)
        locked.tournament.organisers.create(player_id=player)
        locked.tournament.organiser_key = new_key()
        locked.log(Happening.ORGANISER_JOINED)


def delete(code: str, player_id: UUID, sure: Sure) -> None:
    with lock_tournament(code, player_id) as locked:
        locked.require_organiser()
        message = _("Delete this tournament, with all its results, for everyone?")
        ask(sure, "delete", message, _("Yes, delete it"), [_("This cannot be undone.")])
        notifications.untell(locked.overview)
        locked.close()
        locked.tournament.delete()
