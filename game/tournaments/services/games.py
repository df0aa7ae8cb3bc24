"""Starting a game at a table or on a scoresheet, and calling it off."""

from uuid import UUID

from django.utils.translation import gettext as _

from game.web.exceptions import Refusal

from .. import labels
from ..competition.ledger import Game
from ..confirmations import Confirmed, require_confirmation
from ..live_games import LiveGame, get_live_games
from ..models import EventType
from .locking import LockedTournament, lock_tournament
from .results import get_reportable_game


def prepare_game(locked: LockedTournament, game: Game, online: bool) -> LiveGame | None:
    """Returns the game's table or scoresheet if it has one. Refuses if it cannot begin now."""
    if game.outcome:
        raise Refusal(_("This game already has its result."), 409)
    their_games = {
        other.number: other
        for other in locked.ledger.games
        if other.is_open and not set(game.entrants).isdisjoint(other.entrants)
    }
    found = get_live_games(locked.tournament, their_games)
    if (live := found.get(game.number)) and live.is_online == online:
        return live
    for number, live in found.items():
        if live.is_in_use:
            message = _("%(game)s. That is under way: finish it first, or call it off on its page.")
            raise Refusal(
                message % {"game": labels.game_name(locked.overview, their_games[number])}, 409
            )
    locked.close_games([game.number, *found])
    locked.clear_notices(game.entrants)
    return None


def call_off(code: str, player_id: UUID, number: int, confirmed: Confirmed) -> None:
    """Either side may close a table that has not begun. After that, only an organiser may."""
    with lock_tournament(code, player_id) as locked:
        game = get_reportable_game(locked, number)
        live = get_live_games(locked.tournament, [number]).get(number)
        if live and live.has_begun:
            locked.role.require_organiser()
            message = _("Call this game off? What has been played of it would not count.")
            require_confirmation(confirmed, ("call off", live.code), message, _("Yes, go ahead"))
            locked.log(EventType.CALLED_OFF, game=number)
        locked.close_games([number])
        if live and number not in locked.overview.reports and game in locked.ledger.held_games:
            # Nothing is left of the game, so the side that withdrew now forfeits it.
            locked.save_ledger(locked.ledger.with_outcome(number, None), confirmed)
