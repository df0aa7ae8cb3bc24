"""The draw, which can be made again until the first game."""

from secrets import SystemRandom
from uuid import UUID

from django.utils.translation import gettext as _

from game.notifications.models import NoticeType
from game.web.exceptions import Refusal

from ..competition.fixtures import FEWEST_ENTRANTS
from ..confirmations import Sure, ask
from ..live_games import underway_in
from ..models import Happening, Place
from ..overview import Overview
from . import notifications
from .locking import LockedTournament, lock_tournament

_lot = SystemRandom()


def has_begun(overview: Overview) -> bool:
    if overview.ledger is None:
        return False
    if overview.ledger.results or overview.reports:
        return True
    return any(live.has_begun for live in underway_in(overview.tournament).values())


def draw(code: str, player_id: UUID, in_order: bool, seen: int | None, sure: Sure) -> None:
    """`seen` is how many draws a page knew of, so that a second or a stray tap draws nothing."""
    with lock_tournament(code, player_id) as locked:
        locked.require_organiser()
        tournament = locked.tournament
        if seen not in (None, tournament.draws):
            return
        _clear(locked)
        if locked.overview.ledger and seen is not None:
            message = _("Make the draw again? Everyone may then have other rivals.")
            ask(sure, ("draw", seen), message, _("Yes, make the draw"))
        _pair_those_alone(locked, sure)
        numbers = list(tournament.entrants.values_list("number", flat=True))
        if len(numbers) < FEWEST_ENTRANTS:
            raise Refusal(_("A draw needs at least two entrants."), 409)
        tournament.order = numbers if in_order else _lot.sample(numbers, len(numbers))
        tournament.lot = _lot.sample(numbers, len(numbers))
        tournament.draws += 1
        locked.log(Happening.DRAWN_IN_ORDER if in_order else Happening.DRAWN)
        notifications.tell(
            locked.overview,
            set(locked.overview.players_of(*locked.overview.entrants)) - {player_id},
            NoticeType.DRAW_MADE,
        )


def take_back(locked: LockedTournament, sure: Sure) -> None:
    """For a change to what was drawn: the entrants, the format or the rules."""
    if locked.overview.ledger:
        _clear(locked)
        message = _("The draw would have to be made again. Go ahead?")
        ask(sure, "undraw", message, _("Yes, go ahead"))
        locked.log(Happening.UNDRAWN)


def _clear(locked: LockedTournament) -> None:
    if has_begun(locked.overview):
        raise Refusal(_("The first game has begun, so the draw and the rules now stand."), 409)
    tournament = locked.tournament
    tournament.entrants.filter(number__in=[each for each, _kept in tournament.withdrawals]).delete()
    tournament.order, tournament.lot, tournament.withdrawals = [], [], []
    notifications.untell(locked.overview)
    locked.close()


def _pair_those_alone(locked: LockedTournament, sure: Sure) -> None:
    numbers = [each.number for each in locked.overview.entrants.values() if each.entry.alone]
    alone = list(locked.tournament.entrants.filter(number__in=numbers))
    _lot.shuffle(alone)
    if len(alone) % 2:
        message = _("One person would be left without a partner. Make the draw anyway?")
        line = _("Their pair would have a free place, which anyone that they invite can take.")
        ask(sure, "odd one out", message, _("Yes, make the draw"), [line])
        alone.pop().places.create(position=1)
    for first, second in zip(alone[::2], alone[1::2], strict=True):
        Place.objects.filter(entrant=second).update(entrant=first, position=1)
        second.delete()
