"""Creating and deleting a tournament, and changing its settings and organisers."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from game.notifications.models import NoticeType
from game.players.locking import lock_players
from game.web.exceptions import Refusal
from game.words.names import isolate_bidi
from game.words.options import rules_summary

from .. import labels
from ..competition.fixtures import Format
from ..confirmations import Confirmed, require_confirmation
from ..lineups import Lineup
from ..models import EntrantPlace, EventType, Organiser, Tournament, key_matches, new_key
from ..overview import Overview, load_overview
from . import draws, entrants, notifications
from .locking import confirm_overwrite, lock_tournament

MAX_ORGANISERS = 5

#: Sent with `instance`, the Organiser, just before another organiser removes it.
organiser_removed = Signal()


@transaction.atomic
def create(player_id: UUID, lineups: Sequence[Lineup], **settings: Any) -> Tournament:
    lock_players(player_id)
    tournament = Tournament.objects.create(**settings)
    tournament.organisers.create(player_id=player_id)
    with lock_tournament(tournament.code, player_id) as locked:
        entrants.create_entrants(locked, lineups)
    return tournament


def update(
    code: str, player_id: UUID, title: str, options: dict[str, Any], seen: str, confirmed: Confirmed
) -> None:
    """The title can always change. The other options are fixed once the first game begins."""
    with lock_tournament(code, player_id) as locked:
        locked.role.require_organiser()
        tournament = locked.tournament
        changed = {name: new for name, new in options.items() if getattr(tournament, name) != new}
        if changed or title != tournament.title:
            details = [
                tournament.title,
                str(labels.FORMATS[Format(tournament.format)][0]),
                *rules_summary(tournament.ruleset),
            ]
            confirm_overwrite(confirmed, seen, tournament.settings, details)
        tournament.title = title
        if changed:
            draws.cancel_draw(locked, confirmed)
            tournament.round_chicas = {}
        for name, value in changed.items():
            setattr(tournament, name, value)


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


def remove_organiser(
    code: str, player_id: UUID, organiser_id: int | None, confirmed: Confirmed
) -> None:
    """Any organiser may remove any other, or step down, as long as one is left."""
    with lock_tournament(code, player_id) as locked:
        locked.role.require_organiser()
        names = labels.organiser_names(locked.tournament)
        organiser = next((each for each in names if each.pk == organiser_id), None)
        if organiser is None:
            return
        if len(names) == 1:
            raise Refusal(_("A tournament needs one organiser. Add another first."), 409)
        message = _("Remove %(name)s as an organiser?") % {"name": isolate_bidi(names[organiser])}
        details = [_("The results that they entered stay. The link for a new organiser changes.")]
        require_confirmation(
            confirmed, ("organiser", organiser.pk), message, _("Yes, go ahead"), details
        )
        organiser_removed.send(Organiser, instance=organiser)
        organiser.delete()
        # They have seen the present link, and could use it to come back.
        locked.tournament.organiser_key = new_key()
        locked.log(EventType.ORGANISER_REMOVED)


def erase_player(code: str, player_id: UUID) -> None:
    """Games stay. The tournament is deleted only if it was never drawn and has nobody else."""
    with lock_tournament(code, player_id) as locked:
        tournament = locked.tournament
        places = EntrantPlace.objects.filter(entrant__tournament=tournament)
        places.filter(player=player_id).update(player=None, name="")
        tournament.entrants.filter(number=locked.role.entrant or 0).update(player_erased=True)
        tournament.organisers.filter(player=player_id).delete()
        overview = load_overview(tournament)
        if not (tournament.draws or overview.organisers or overview.player_ids(*overview.entrants)):
            tournament.delete()
        elif locked.role.entrant in overview.deserted_entrants:
            notifications.notify_players(overview, overview.organisers, NoticeType.ENTRANT_DESERTED)


def delete(code: str, player_id: UUID, confirmed: Confirmed) -> None:
    with lock_tournament(code, player_id) as locked:
        locked.role.require_organiser()
        message = _("Delete this tournament, with all its results, for everyone?")
        require_confirmation(
            confirmed, "delete", message, _("Yes, delete it"), [_("This cannot be undone.")]
        )
        notifications.clear_notices(locked.overview)
        locked.close_games()
        locked.tournament.delete()
