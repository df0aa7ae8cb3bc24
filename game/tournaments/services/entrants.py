"""Entrants come, take their places, change a player, and go."""

from collections.abc import Sequence
from dataclasses import replace
from secrets import compare_digest
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from game.players.identity import hold
from game.web.exceptions import Refusal
from game.words.names import isolated

from ..competition.fixtures import MOST_ENTRANTS
from ..confirmations import Sure, ask
from ..entries import Entry
from ..live_games import underway_in
from ..models import Entrant, Happening, Place, new_key
from ..overview import Competitor, Overview, field_size
from . import draws
from .locking import Draft, editing


def admit(draft: Draft, entries: Sequence[Entry]) -> list[Entrant]:
    tournament = draft.tournament
    if (count := field_size([*draft.cup.entries, *entries])) > MOST_ENTRANTS:
        message = _("That would make %(count)s entrants, and the most is %(limit)s.")
        raise Refusal(message % {"count": count, "limit": MOST_ENTRANTS})
    for entry in entries:
        _require_distinct(draft.cup, entry)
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


def add(code: str, guest: UUID, entries: Sequence[Entry], sure: Sure) -> None:
    with editing(code, guest) as draft:
        draft.require_organiser()
        draws.take_back(draft, sure)
        admit(draft, entries)


@transaction.atomic
def sign_up(code: str, player: UUID, entry: Entry) -> int:
    """They take the entry's first place. Returns the entrant's number."""
    hold(player)
    with editing(code, player) as draft:
        if draft.role.entrant is not None:
            return draft.role.entrant
        if draft.cup.ledger or not draft.tournament.signing_up:
            raise Refusal(_("Signing up has closed. Ask the organiser to add you."), 409)
        [entrant] = admit(draft, [entry])
        entrant.places.filter(position=0).update(player=player)
        return entrant.number


def invited_by(cup: Overview, key: str) -> Competitor:
    for entrant in cup.entrants.values():
        if compare_digest(entrant.key, key):
            return entrant
    raise Refusal(_("This link no longer works. Ask the organiser for a new one."), 404)


@transaction.atomic
def take_place(code: str, player: UUID, key: str, position: int, name: str) -> None:
    hold(player)
    with editing(code, player) as draft:
        entrant = invited_by(draft.cup, key)
        if draft.role.entrant == entrant.number:
            return
        if draft.role.entrant is not None:
            message = _("You already play in this tournament, as %(name)s.")
            raise Refusal(message % {"name": isolated(draft.cup.name(draft.role.entrant))}, 409)
        if position >= len(entrant.players) or entrant.players[position]:
            raise Refusal(_("Someone has already taken that place."), 409)
        _name_place(draft, entrant, position, name).update(player=player)


def replace_player(code: str, guest: UUID, number: int, position: int, name: str) -> None:
    """Frees the place for someone of that name. A player may do so with their own."""
    with editing(code, guest) as draft:
        entrant = draft.cup.entrant(number)
        if position >= len(entrant.players):
            raise Refusal(_("That entrant is not in this tournament."), 404)
        holder = entrant.players[position]
        draft.require_organiser(or_entrant=number if holder == guest else None)
        _name_place(draft, entrant, position, name).update(player=None)
        if holder not in (None, guest):
            # Or the one who was replaced could take the place again.
            entrant_row = draft.tournament.entrants.get(number=number)
            entrant_row.key = new_key()
            # Not `update`: a signal must see the change, so that a restore keeps the new key.
            entrant_row.save(update_fields=["key"])
        if ledger := draft.cup.ledger:
            live = underway_in(draft.tournament, [game.number for game in ledger.games_of(number)])
            draft.close([game for game, each in live.items() if not each.has_begun])
            draft.log(Happening.REPLACED, entrant=number)


def rename(code: str, guest: UUID, number: int, team: str, names: Sequence[str]) -> None:
    with editing(code, guest) as draft:
        draft.require_organiser(or_entrant=number)
        entrant = draft.cup.entrant(number)
        entry = replace(entrant.entry, team=team, players=tuple(names[: len(entrant.players)]))
        if not entry.name:
            raise Refusal(_("Type a name, so that the others know who you are."))
        _require_distinct(draft.cup, entry, number)
        draft.tournament.entrants.filter(number=number).update(team=team)
        for position, name in enumerate(entry.players):
            _place(draft, number, position).update(name=name)
        if draft.cup.ledger and entry.name != entrant.entry.name:
            draft.log(Happening.RENAMED, entrant=number)


def remove(code: str, guest: UUID, number: int, sure: Sure) -> None:
    """As if they had never entered. After the draw only an organiser may, since it undoes that."""
    with editing(code, guest) as draft:
        draft.require_organiser(or_entrant=None if draft.cup.ledger else number)
        name = isolated(draft.cup.name(draft.cup.entrant(number).number))
        draws.take_back(draft, sure)
        if not draft.cup.ledger:
            message = _("Take %(name)s off the list?") % {"name": name}
            ask(sure, ("remove", number), message, _("Yes, go ahead"))
        draft.tournament.entrants.filter(number=number).delete()


def withdraw(code: str, guest: UUID, number: int, sure: Sure) -> None:
    with editing(code, guest) as draft:
        draft.require_organiser(or_entrant=number)
        name = {"name": isolated(draft.cup.name(draft.cup.entrant(number).number))}
        if not draft.ledger.is_still_in(number):
            raise Refusal(_("There is no game left for %(name)s.") % name, 409)
        line = _("The games that they have played stand. The rest go to their rivals.")
        ask(sure, ("withdraw", number), _("Withdraw %(name)s?") % name, _("Yes, go ahead"), [line])
        draft.log(Happening.WITHDREW, entrant=number)
        draft.apply(draft.ledger.without(number), sure)


def bring_back(code: str, guest: UUID, number: int, sure: Sure) -> None:
    with editing(code, guest) as draft:
        draft.require_organiser()
        if draft.ledger.has_withdrawn(number):
            draft.log(Happening.CAME_BACK, entrant=number)
            draft.apply(draft.ledger.with_back(number), sure)


def _name_place(draft: Draft, entrant: Competitor, position: int, name: str) -> QuerySet[Place]:
    names = tuple(name if n == position else old for n, old in enumerate(entrant.entry.players))
    _require_distinct(draft.cup, replace(entrant.entry, players=names), entrant.number)
    place = _place(draft, entrant.number, position)
    place.update(name=name)
    return place


def _place(draft: Draft, number: int, position: int) -> QuerySet[Place]:
    theirs = Place.objects.filter(entrant__tournament=draft.tournament, entrant__number=number)
    return theirs.filter(position=position)


def _require_distinct(cup: Overview, entry: Entry, number: int | None = None) -> None:
    others = (each.entry for each in cup.entrants.values() if each.number != number)
    if any(other.likeness == entry.likeness for other in others):
        message = _("“%(name)s” has already entered. If that is someone else, add a surname.")
        raise Refusal(message % {"name": isolated(entry.name)}, 409)
