"""Adding entrants, taking and freeing their places, and removing or withdrawing them."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from game.notifications.models import NoticeType
from game.players.locking import lock_players
from game.web.exceptions import Refusal
from game.words.names import isolate_bidi

from .. import labels
from ..competition.fixtures import MAX_ENTRANTS
from ..confirmations import Confirmed, require_confirmation
from ..lineups import Lineup
from ..live_games import get_live_games
from ..models import Entrant, EntrantPlace, EventType, key_matches, new_key
from ..overview import EntrantInfo, Overview, entrant_count
from . import draws, notifications
from .locking import LockedTournament, confirm_overwrite, lock_tournament


def create_entrants(locked: LockedTournament, lineups: Sequence[Lineup]) -> list[Entrant]:
    tournament = locked.tournament
    if (count := entrant_count([*locked.overview.lineups, *lineups])) > MAX_ENTRANTS:
        message = _("That would make %(count)s entrants, and the most is %(limit)s.")
        raise Refusal(message % {"count": count, "limit": MAX_ENTRANTS})
    for lineup in lineups:
        _require_unique_name(locked.overview, lineup)
    rows = Entrant.objects.bulk_create(
        Entrant(tournament=tournament, number=number, team=lineup.team, joiner=lineup.joiner)
        for number, lineup in enumerate(lineups, tournament.entered + 1)
    )
    tournament.entered += len(rows)
    EntrantPlace.objects.bulk_create(
        EntrantPlace(entrant=row, position=position, name=name)
        for row, lineup in zip(rows, lineups, strict=True)
        for position, name in enumerate(lineup.players or ("", ""))
    )
    return rows


def add(code: str, player_id: UUID, lineups: Sequence[Lineup], confirmed: Confirmed) -> None:
    with lock_tournament(code, player_id) as locked:
        locked.role.require_organiser()
        draws.cancel_draw(locked, confirmed)
        create_entrants(locked, lineups)


@transaction.atomic
def sign_up(code: str, player_id: UUID, lineup: Lineup) -> None:
    """The player takes the first place of the new entrant."""
    lock_players(player_id)
    with lock_tournament(code, player_id) as locked:
        if locked.role.entrant is not None:
            return
        if not locked.tournament.accepts_sign_ups:
            raise Refusal(_("Signing up has closed. Ask the organiser to add you."), 409)
        [entrant] = create_entrants(locked, [lineup])
        entrant.places.filter(position=0).update(player=player_id)


def get_entrant_by_key(overview: Overview, key: str) -> EntrantInfo:
    for entrant in overview.entrants.values():
        if key_matches(key, entrant.key):
            return entrant
    raise Refusal(_("This link no longer works. Ask the organiser for a new one."), 404)


@transaction.atomic
def take_place(code: str, player_id: UUID, key: str, position: int, name: str) -> None:
    lock_players(player_id)
    with lock_tournament(code, player_id) as locked:
        entrant = get_entrant_by_key(locked.overview, key)
        if locked.role.entrant == entrant.number:
            return
        if locked.role.entrant is not None:
            message = _("You already play in this tournament, as %(name)s.")
            raise Refusal(
                message % {"name": isolate_bidi(locked.overview.name(locked.role.entrant))}, 409
            )
        if position >= len(entrant.players) or entrant.players[position]:
            raise Refusal(_("Someone has already taken that place."), 409)
        _rename_place(locked, entrant, position, name).update(player=player_id)


def replace_player(
    code: str,
    player_id: UUID,
    number: int,
    position: int,
    name: str,
    seen: str,
    confirmed: Confirmed,
) -> None:
    """Frees a place and gives it a new name. Players may do this with their own place."""
    with lock_tournament(code, player_id) as locked:
        entrant = locked.overview.entrant(number)
        if position >= len(entrant.players):
            raise Refusal(_("That entrant is not in this tournament."), 404)
        current_id = entrant.players[position]
        locked.role.require_organiser(or_entrant=number if current_id == player_id else None)
        current = entrant.lineup.players[position], current_id
        joined = _("has joined") if current_id else _("not joined yet")
        confirm_overwrite(confirmed, seen, current, [f"{current[0]} ({joined})"])
        _rename_place(locked, entrant, position, name).update(player=None)
        if current_id not in (None, player_id):
            # A new link, or the replaced player could take the place again.
            entrant_row = locked.tournament.entrants.get(number=number)
            entrant_row.key = new_key()
            # `save`, not `update`: a signal notes the change, so a restore keeps the new key.
            entrant_row.save(update_fields=["key"])
        if ledger := locked.overview.ledger:
            live = get_live_games(
                locked.tournament, [game.number for game in ledger.games_for(number)]
            )
            locked.close_games([game for game, each in live.items() if not each.has_begun])
            locked.log(EventType.REPLACED, entrant=number)


def rename(
    code: str,
    player_id: UUID,
    number: int,
    team: str,
    names: Sequence[str],
    seen: str,
    confirmed: Confirmed,
) -> None:
    with lock_tournament(code, player_id) as locked:
        locked.role.require_organiser(or_entrant=number)
        entrant = locked.overview.entrant(number)
        lineup = replace(entrant.lineup, team=team, players=tuple(names[: len(entrant.players)]))
        if not lineup.name:
            raise Refusal(_("Type a name, so that the others know who you are."))
        _require_unique_name(locked.overview, lineup, number)
        if lineup != entrant.lineup:
            details = list(filter(None, (entrant.lineup.team, entrant.lineup.players_text)))
            confirm_overwrite(confirmed, seen, entrant.lineup, details)
        locked.tournament.entrants.filter(number=number).update(team=team)
        for position, name in enumerate(lineup.players):
            _place(locked, number, position).update(name=name)
        if locked.overview.ledger and lineup.name != entrant.lineup.name:
            locked.log(EventType.RENAMED, entrant=number)


def remove(code: str, player_id: UUID, number: int, confirmed: Confirmed) -> None:
    """Deletes the entrant. After the draw only an organiser may, because it cancels the draw."""
    with lock_tournament(code, player_id) as locked:
        locked.role.require_organiser(or_entrant=None if locked.overview.ledger else number)
        name = isolate_bidi(locked.overview.name(locked.overview.entrant(number).number))
        draws.cancel_draw(locked, confirmed)
        if not locked.overview.ledger:
            message = _("Take %(name)s off the list?") % {"name": name}
            require_confirmation(confirmed, ("remove", number), message, _("Yes, go ahead"))
        locked.tournament.entrants.filter(number=number).delete()


def withdraw(code: str, player_id: UUID, number: int, confirmed: Confirmed) -> None:
    with lock_tournament(code, player_id) as locked:
        locked.role.require_organiser(or_entrant=number)
        name = {"name": isolate_bidi(locked.overview.name(locked.overview.entrant(number).number))}
        if not locked.ledger.is_still_in(number):
            raise Refusal(_("There is no game left for %(name)s.") % name, 409)
        after = locked.ledger.withdraw(number, locked.begun_games())
        held = [game for game in after.held_games if number in game.entrants]
        text = _("%(game)s. That game has begun, so it is kept for the organiser to settle.")
        details = [_("The games that they have played stand. The rest go to their rivals.")]
        details += [text % {"game": labels.game_name(locked.overview, game)} for game in held]
        subject = "withdraw", number, [game.number for game in held]
        require_confirmation(
            confirmed, subject, _("Withdraw %(name)s?") % name, _("Yes, go ahead"), details
        )
        locked.log(EventType.WITHDREW, entrant=number)
        locked.save_ledger(after, confirmed)
        if held:
            overview = locked.overview
            notifications.notify_players(overview, overview.organisers, NoticeType.GAME_TO_DECIDE)


def reinstate(code: str, player_id: UUID, number: int, confirmed: Confirmed) -> None:
    with lock_tournament(code, player_id) as locked:
        locked.role.require_organiser()
        if locked.ledger.has_withdrawn(number):
            locked.log(EventType.CAME_BACK, entrant=number)
            locked.save_ledger(locked.ledger.reinstate(number), confirmed)


def _rename_place(
    locked: LockedTournament, entrant: EntrantInfo, position: int, name: str
) -> QuerySet[EntrantPlace]:
    names = tuple(name if n == position else old for n, old in enumerate(entrant.lineup.players))
    _require_unique_name(locked.overview, replace(entrant.lineup, players=names), entrant.number)
    place = _place(locked, entrant.number, position)
    place.update(name=name)
    return place


def _place(locked: LockedTournament, number: int, position: int) -> QuerySet[EntrantPlace]:
    theirs = EntrantPlace.objects.filter(
        entrant__tournament=locked.tournament, entrant__number=number
    )
    return theirs.filter(position=position)


def _require_unique_name(overview: Overview, lineup: Lineup, number: int | None = None) -> None:
    others = (each.lineup for each in overview.entrants.values() if each.number != number)
    if any(other.comparison_key == lineup.comparison_key for other in others):
        message = _("“%(name)s” has already entered. If that is someone else, add a surname.")
        raise Refusal(message % {"name": isolate_bidi(lineup.name)}, 409)
