"""A game gets under way, at a table or on a sheet, or is called off."""

from uuid import UUID

from django.utils.translation import gettext as _

from game.web.exceptions import Refusal

from .. import labels
from ..competition.ledger import Game
from ..confirmations import Sure, ask
from ..live_games import Underway, underway_in
from ..models import Happening
from . import notifications
from .locking import LockedTournament, lock_tournament
from .results import playable


def claim(locked: LockedTournament, game: Game, online: bool) -> Underway | None:
    """Where it is already being played in that way. Refuses if it cannot be begun now."""
    if game.outcome:
        raise Refusal(_("This game already has its result."), 409)
    theirs = {
        other.number: other
        for other in locked.ledger.games
        if other.is_open and not set(game.entrants).isdisjoint(other.entrants)
    }
    found = underway_in(locked.tournament, theirs)
    if (live := found.get(game.number)) and live.is_online == online:
        return live
    for number, live in found.items():
        # Nothing is lost with a sheet that has no marks. At a table, people may be waiting.
        if live.has_begun or live.is_online:
            message = _("%(game)s. That is under way: finish it first, or call it off on its page.")
            raise Refusal(
                message % {"game": labels.game_name(locked.overview, theirs[number])}, 409
            )
    locked.close([game.number, *found])
    notifications.untell(locked.overview, locked.overview.players_of(*game.entrants))
    return None


def call_off(code: str, player_id: UUID, number: int, sure: Sure) -> None:
    """Either side may close a table that has not begun. After that, only an organiser may."""
    with lock_tournament(code, player_id) as locked:
        playable(locked, number)
        live = underway_in(locked.tournament, [number]).get(number)
        if live and live.has_begun:
            locked.require_organiser()
            message = _("Call this game off? What has been played of it would not count.")
            ask(sure, ("call off", live.code), message, _("Yes, go ahead"))
            locked.log(Happening.CALLED_OFF, game=number)
        locked.close([number])
