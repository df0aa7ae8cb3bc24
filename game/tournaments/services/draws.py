"""The draw, which can be made again until the first game begins."""

from secrets import SystemRandom
from uuid import UUID

from django.utils.translation import gettext as _

from game.notifications.models import NoticeType
from game.web.exceptions import Refusal

from ..competition.fixtures import MIN_ENTRANTS
from ..confirmations import Confirmed, require_confirmation
from ..models import EntrantPlace, EventType
from . import notifications
from .locking import LockedTournament, lock_tournament

_random = SystemRandom()


def draw(
    code: str, player_id: UUID, in_order: bool, seen: int | None, confirmed: Confirmed
) -> None:
    """`seen` is how many draws the page knew of, so that a double tap draws only once."""
    with lock_tournament(code, player_id) as locked:
        locked.role.require_organiser()
        tournament = locked.tournament
        if seen not in (None, tournament.draws):
            return
        _clear_draw(locked)
        if locked.overview.ledger and seen is not None:
            message = _("Make the draw again? Everyone may then have other rivals.")
            require_confirmation(confirmed, ("draw", seen), message, _("Yes, make the draw"))
        _pair_lone_players(locked, confirmed)
        numbers = list(tournament.entrants.values_list("number", flat=True))
        if len(numbers) < MIN_ENTRANTS:
            raise Refusal(_("A draw needs at least two entrants."), 409)
        tournament.order = numbers if in_order else _random.sample(numbers, len(numbers))
        tournament.lot = _random.sample(numbers, len(numbers))
        tournament.draws += 1
        locked.log(EventType.DRAWN_IN_ORDER if in_order else EventType.DRAWN)
        notifications.notify_players(
            locked.overview,
            set(locked.overview.player_ids(*locked.overview.entrants)) - {player_id},
            NoticeType.DRAW_MADE,
            sender=player_id,
        )


def cancel_draw(locked: LockedTournament, confirmed: Confirmed) -> None:
    """Call it before changing what the draw depends on: the entrants, format or rules."""
    if locked.overview.ledger:
        _clear_draw(locked)
        message = _("The draw would have to be made again. Go ahead?")
        require_confirmation(confirmed, "undraw", message, _("Yes, go ahead"))
        locked.log(EventType.UNDRAWN)


def _clear_draw(locked: LockedTournament) -> None:
    if locked.begun_games():
        raise Refusal(_("The first game has begun, so the draw and the rules now stand."), 409)
    tournament = locked.tournament
    tournament.entrants.filter(number__in=[each[0] for each in tournament.withdrawals]).delete()
    tournament.order, tournament.lot, tournament.withdrawals = [], [], []
    tournament.latecomers, tournament.tie_decisions = [], []
    tournament.stored_tables, tournament.ranks_qualifiers = {}, True
    notifications.clear_notices(locked.overview)
    locked.close_games()


def _pair_lone_players(locked: LockedTournament, confirmed: Confirmed) -> None:
    numbers = [each.number for each in locked.overview.entrants.values() if each.lineup.alone]
    alone = list(locked.tournament.entrants.filter(number__in=numbers))
    _random.shuffle(alone)
    if len(alone) % 2:
        message = _("One person would be left without a partner. Make the draw anyway?")
        line = _("Their pair would have a free place, which anyone that they invite can take.")
        require_confirmation(confirmed, "odd one out", message, _("Yes, make the draw"), [line])
        alone.pop().places.create(position=1)
    for first, second in zip(alone[::2], alone[1::2], strict=True):
        EntrantPlace.objects.filter(entrant=second).update(entrant=first, position=1)
        second.delete()
