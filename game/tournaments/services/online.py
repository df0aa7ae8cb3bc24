"""A game played at one of the site's tables, whose result enters itself."""

from contextlib import suppress
from uuid import UUID

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from game.players.identity import hold
from game.players.models import Player
from game.players.names import MAX_NAME, distinct_name, is_reserved
from game.rules import Chica, side_of
from game.rules.score_checks import ON_POINTS, as_reported
from game.tables.models import Match
from game.tables.participants import Sitter
from game.tables.services import creation
from game.tables.services.locking import editing as editing_table
from game.tables.table import Table
from game.web.exceptions import Refusal

from .. import labels
from ..competition.ledger import Game
from ..competition.outcomes import Outcome, Result, Way
from ..kinds import TournamentGame
from ..live_games import tables_in
from ..loaders import NoSuchTournament
from ..models import Happening, OnlineGame
from ..overview import Overview
from . import games, notifications, results
from .locking import Draft, editing


def play(cup: Overview, guest: UUID, number: int, between: str) -> str:
    """The code of the game's table, which begins once all its players are there."""
    # All but the first to tap need no lock, and a whole round may tap at once.
    live = tables_in(cup.tournament, [cup.game(number).number]).get(number)
    return live.code if live else _open(cup, guest, number, between)


@transaction.atomic
def _open(cup: Overview, guest: UUID, number: int, between: str) -> str:
    players = cup.players_of(*cup.game(number).entrants)
    hold(*players)
    with editing(cup.code, guest, quietly=True) as draft:
        game = results.playable(draft, number, between)
        if draft.role.side_in(game) is None:
            raise Refusal(_("Only this game’s players can open its table."), 403)
        if live := games.claim(draft, game, online=True):
            return live.code
        if draft.cup.players_of(*game.entrants) != players:
            raise Refusal(_("This game now has other entrants. Look at them, and try again."), 409)
        record = creation.fresh_record(draft.cup.rules_of(game), draft.tournament.seats)
        sitters = _sitters(draft.cup, game)
        match = creation.open_table(TournamentGame.key, record, sitters, wait=True, starting=True)
        draft.tournament.tables.create(match=match, game=number)
        # Nobody else can have the lock of a match that is not yet committed.
        with editing_table(match.code) as table:
            creation.call_the_missing(table)
        return match.code


def _sitters(cup: Overview, game: Game) -> list[Sitter]:
    """Sides take turns round the table, so partners sit opposite each other."""
    if reason := labels.not_yet_online(cup, game):
        raise Refusal(reason, 409)
    sides = [cup.entrant(number) for number in game.pair or ()]
    known = Player.objects.in_bulk(cup.players_of(*game.entrants))
    sitters: list[Sitter] = []
    for position in range(len(sides[0].players)):
        for side in sides:
            name, player = side.entry.players[position][:MAX_NAME].strip(), side.players[position]
            taken = [each.name for each in sitters] + [name] * is_reserved(name)
            assert player is not None
            sitters.append(Sitter.of(known[player], name and distinct_name(name, taken)))
    return sitters


def table_ended(match: Match, table: Table) -> None:
    if match.kind != TournamentGame.key:
        return
    rows = OnlineGame.objects.filter(match=match)
    for code in rows.values_list("tournament__code", flat=True):
        with suppress(NoSuchTournament), editing(code) as draft:
            # Read again under the lock: a typed result may have got there first.
            online = rows.get()
            rows.update(is_open=False)
            if online.is_open and table.winner is not None:
                _enter(draft, draft.cup.game(online.game), table, table.winner)
            else:
                draft.log(Happening.NOT_COUNTED, game=online.game)


def _enter(draft: Draft, game: Game, table: Table, winner: int) -> None:
    assert game.pair and table.snapshot
    state = table.snapshot.state
    outcome = Outcome(winner, tuple(map(as_reported, state.chicas)))
    if state.winner is None:
        given_up = Chica(state.scores, winner, ON_POINTS)
        outcome = Outcome(winner, (*outcome.chicas, given_up), Way.RESIGNED)
    winners = [sitter for seat, sitter in enumerate(table.sitters) if side_of(seat) == winner]
    if all(sitter.covered or sitter.player is None for sitter in winners):
        values = {"outcome": msgspec.to_builtins(outcome), "by_stand_in": True}
        draft.tournament.reports.update_or_create(game=game.number, side=winner, defaults=values)
        draft.log(Happening.HELD, game=game.number)
        notifications.tell(draft.cup, draft.cup.organisers, notifications.TO_DECIDE)
        return
    draft.log(Happening.PLAYED_ONLINE, Result(game.pair, outcome), game=game.number)
    draft.apply(draft.ledger.with_outcome(game.number, outcome), (), game.number, table.code)
