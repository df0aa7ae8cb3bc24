"""Entrants come, take their places, change a player, and go."""

from collections.abc import Sequence
from dataclasses import replace
from secrets import compare_digest
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from game.players.locking import lock_players
from game.web.exceptions import Refusal
from game.words.names import isolate_bidi

from ..competition.fixtures import MOST_ENTRANTS
from ..confirmations import Sure, ask
from ..entries import Entry
from ..live_games import underway_in
from ..models import Entrant, Happening, Place, new_key
from ..overview import Competitor, Overview, field_size
from . import draws
from .locking import LockedTournament, lock_tournament


def admit(locked: LockedTournament, entries: Sequence[Entry]) -> list[Entrant]:
    tournament = locked.tournament
    if (count := field_size([*locked.overview.entries, *entries])) > MOST_ENTRANTS:
        message = _("That would make %(count)s entrants, and the most is %(limit)s.")
        raise Refusal(message % {"count": count, "limit": MOST_ENTRANTS})
    for entry in entries:
        _require_distinct(locked.overview, entry)
    rows = Entrant.objects.bulk_create(
        Entrant(tournament=tournament, number=number, team=entry.team, joiner=entry.joiner)
        for number, entry in enumerate(entries, tournament.entered + 1)
    )
    tournament.entered += len(rows)
    Place.objects.bulk_create(
        Place(entrant=row, position=position, name=name)
        for row, entry in zip(rows, entries, strict=True)
        for position, name in enumerate(entry.players or ("", ""))
    )
    return rows


def add(code: str, player_id: UUID, entries: Sequence[Entry], sure: Sure) -> None:
    with lock_tournament(code, player_id) as locked:
        locked.require_organiser()
        draws.take_back(locked, sure)
        admit(locked, entries)


@transaction.atomic
def sign_up(code: str, player: UUID, entry: Entry) -> int:
    """They take the entry's first place. Returns the entrant's number."""
    lock_players(player)
    with lock_tournament(code, player) as locked:
        if locked.role.entrant is not None:
            return locked.role.entrant
        if locked.overview.ledger or not locked.tournament.signing_up:
            raise Refusal(_("Signing up has closed. Ask the organiser to add you."), 409)
        [entrant] = admit(locked, [entry])
        entrant.places.filter(position=0).update(player=player)
        return entrant.number


def invited_by(overview: Overview, key: str) -> Competitor:
    for entrant in overview.entrants.values():
        if compare_digest(entrant.key, key):
            return entrant
    raise Refusal(_("This link no longer works. Ask the organiser for a new one."), 404)


@transaction.atomic
def take_place(code: str, player: UUID, key: str, position: int, name: str) -> None:
    lock_players(player)
    with lock_tournament(code, player) as locked:
        entrant = invited_by(locked.overview, key)
        if locked.role.entrant == entrant.number:
            return
        if locked.role.entrant is not None:
            message = _("You already play in this tournament, as %(name)s.")
            raise Refusal(
                message % {"name": isolate_bidi(locked.overview.name(locked.role.entrant))}, 409
            )
        if position >= len(entrant.players) or entrant.players[position]:
            raise Refusal(_("Someone has already taken that place."), 409)
        _name_place(locked, entrant, position, name).update(player=player)


def replace_player(code: str, player_id: UUID, number: int, position: int, name: str) -> None:
    """Frees the place for someone of that name. A player may do so with their own."""
    with lock_tournament(code, player_id) as locked:
        entrant = locked.overview.entrant(number)
        if position >= len(entrant.players):
            raise Refusal(_("That entrant is not in this tournament."), 404)
        holder = entrant.players[position]
        locked.require_organiser(or_entrant=number if holder == player_id else None)
        _name_place(locked, entrant, position, name).update(player=None)
        if holder not in (None, player_id):
            # Or the one who was replaced could take the place again.
            entrant_row = locked.tournament.entrants.get(number=number)
            entrant_row.key = new_key()
            # Not `update`: a signal must see the change, so that a restore keeps the new key.
            entrant_row.save(update_fields=["key"])
        if ledger := locked.overview.ledger:
            live = underway_in(locked.tournament, [game.number for game in ledger.games_of(number)])
            locked.close([game for game, each in live.items() if not each.has_begun])
            locked.log(Happening.REPLACED, entrant=number)


def rename(code: str, player_id: UUID, number: int, team: str, names: Sequence[str]) -> None:
    with lock_tournament(code, player_id) as locked:
        locked.require_organiser(or_entrant=number)
        entrant = locked.overview.entrant(number)
        entry = replace(entrant.entry, team=team, players=tuple(names[: len(entrant.players)]))
        if not entry.name:
            raise Refusal(_("Type a name, so that the others know who you are."))
        _require_distinct(locked.overview, entry, number)
        locked.tournament.entrants.filter(number=number).update(team=team)
        for position, name in enumerate(entry.players):
            _place(locked, number, position).update(name=name)
        if locked.overview.ledger and entry.name != entrant.entry.name:
            locked.log(Happening.RENAMED, entrant=number)


def remove(code: str, player_id: UUID, number: int, sure: Sure) -> None:
    """As if they had never entered. After the draw only an organiser may, since it undoes that."""
    with lock_tournament(code, player_id) as locked:
        locked.require_organiser(or_entrant=None if locked.overview.ledger else number)
        name = isolate_bidi(locked.overview.name(locked.overview.entrant(number).number))
        draws.take_back(locked, sure)
        if not locked.overview.ledger:
            message = _("Take %(name)s off the list?") % {"name": name}
            ask(sure, ("remove", number), message, _("Yes, go ahead"))
        locked.tournament.entrants.filter(number=number).delete()


def withdraw(code: str, player_id: UUID, number: int, sure: Sure) -> None:
    with lock_tournament(code, player_id) as locked:
        locked.require_organiser(or_entrant=number)
        name = {"name": isolate_bidi(locked.overview.name(locked.overview.entrant(number).number))}
        if not locked.ledger.is_still_in(number):
            raise Refusal(_("There is no game left for %(name)s.") % name, 409)
        line = _("The games that they have played stand. The rest go to their rivals.")
        ask(sure, ("withdraw", number), _("Withdraw %(name)s?") % name, _("Yes, go ahead"), [line])
        locked.log(Happening.WITHDREW, entrant=number)
        locked.apply(locked.ledger.without(number), sure)


def bring_back(code: str, player_id: UUID, number: int, sure: Sure) -> None:
    with lock_tournament(code, player_id) as locked:
        locked.require_organiser()
        if locked.ledger.has_withdrawn(number):
            locked.log(Happening.CAME_BACK, entrant=number)
            locked.apply(locked.ledger.with_back(number), sure)


def _name_place(
    locked: LockedTournament, entrant: Competitor, position: int, name: str
) -> QuerySet[Place]:
    names = tuple(name if n == position else old for n, old in enumerate(entrant.entry.players))
    _require_distinct(locked.overview, replace(entrant.entry, players=names), entrant.number)
    place = _place(locked, entrant.number, position)
    place.update(name=name)
    return place


def _place(locked: LockedTournament, number: int, position: int) -> QuerySet[Place]:
    theirs = Place.objects.filter(entrant__tournament=locked.tournament, entrant__number=number)
    return theirs.filter(position=position)


def _require_distinct(overview: Overview, entry: Entry, number: int | None = None) -> None:
    others = (each.entry for each in overview.entrants.values() if each.number != number)
    if any(other.likeness == entry.likeness for other in others):
        message = _("“%(name)s” has already entered. If that is someone else, add a surname.")
        raise Refusal(message % {"name": isolate_bidi(entry.name)}, 409)
