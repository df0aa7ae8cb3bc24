"""A new tournament, its settings and its organisers."""

from collections.abc import Sequence
from secrets import compare_digest
from typing import Any
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from game.players.identity import hold
from game.web.exceptions import Refusal

from ..confirmations import Sure, ask
from ..entries import Entry
from ..models import Happening, Tournament, new_key
from ..overview import Overview
from . import draws, entrants, notifications
from .locking import editing

MOST_ORGANISERS = 5


@transaction.atomic
def create(player: UUID, entries: Sequence[Entry], **settings: Any) -> Tournament:
    hold(player)
    tournament = Tournament.objects.create(**settings)
    tournament.organisers.create(player_id=player)
    with editing(tournament.code, player) as draft:
        entrants.admit(draft, entries)
    return tournament


def change(code: str, guest: UUID, sure: Sure, title: str, **play: Any) -> None:
    """The title at any time. How it is played, only until the first game."""
    with editing(code, guest) as draft:
        draft.require_organiser()
        draft.tournament.title = title
        if any(getattr(draft.tournament, name) != value for name, value in play.items()):
            draws.take_back(draft, sure)
            for name, value in play.items():
                setattr(draft.tournament, name, value)


def set_signing_up(code: str, guest: UUID, is_open: bool) -> None:
    with editing(code, guest) as draft:
        draft.require_organiser()
        draft.tournament.signing_up = is_open


def check_organiser_key(cup: Overview, key: str) -> None:
    if not compare_digest(key, cup.tournament.organiser_key):
        raise Refusal(_("This link has already been used. Ask the organiser for a new one."), 404)


@transaction.atomic
def join(code: str, player: UUID, key: str | None) -> None:
    """By a link, which works once. An entrant needs none if no organiser is left."""
    hold(player)
    with editing(code, player) as draft:
        if draft.role.organises:
            return
        if key is not None:
            check_organiser_key(draft.cup, key)
        elif draft.cup.organisers or draft.role.entrant is None:
            raise Refusal(_("Only an organiser can add another."), 403)
        if len(draft.cup.organisers) >= MOST_ORGANISERS:
            raise Refusal(_("A tournament can have up to %s organisers.") % MOST_ORGANISERS, 409)
        draft.tournament.organisers.create(player_id=player)
        draft.tournament.organiser_key = new_key()
        draft.log(Happening.ORGANISER_JOINED)


def delete(code: str, guest: UUID, sure: Sure) -> None:
    with editing(code, guest) as draft:
        draft.require_organiser()
        message = _("Delete this tournament, with all its results, for everyone?")
        ask(sure, "delete", message, _("Yes, delete it"), [_("This cannot be undone.")])
        notifications.untell(draft.cup)
        draft.close()
        draft.tournament.delete()
