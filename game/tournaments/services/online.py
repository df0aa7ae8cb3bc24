"""A game played at one of the site's tables, whose result enters itself."""

from contextlib import suppress
from uuid import UUID

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from game.notifications.models import NoticeType
from game.players.locking import lock_players
from game.players.models import Player
from game.players.names import MAX_NAME, distinct_name, is_reserved
from game.rules import Chica, side_of
from game.rules.score_checks import ON_POINTS, as_reported
from game.tables.models import Match
from game.tables.participants import Occupant
from game.tables.services import creation
from game.tables.services.locking import lock_match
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
from .locking import LockedTournament, lock_tournament


def play(overview: Overview, player_id: UUID, number: int, between: str) -> str:
    """The code of the game's table, which begins once all its players are there."""
    # All but the first to tap need no lock, and a whole round may tap at once.
    live = tables_in(overview.tournament, [overview.game(number).number]).get(number)
    return live.code if live else _open(overview, player_id, number, between)


@transaction.atomic
def _open(overview: Overview, player_id: UUID, number: int, between: str) -> str:
    players = overview.players_of(*overview.game(number).entrants)
    lock_players(*players)
    with lock_tournament(overview.code, player_id, quietly=True) as locked:
        game = results.playable(locked, number, between)
        if locked.role.side_in(game) is None:
            raise Refusal(_("Only this game’s players can open its table."), 403)
        if live := games.claim(locked, game, online=True):
            return live.code
        if locked.overview.players_of(*game.entrants) != players:
            raise Refusal(_("This game now has other entrants. Look at them, and try again."), 409)
        record = creation.new_record(locked.overview.rules_of(game), locked.tournament.seats)
        occupants = _sitters(locked.overview, game)
        match = creation.open_table(TournamentGame.key, record, occupants, wait=True, starting=True)
        locked.tournament.tables.create(match=match, game=number)
        # Nobody else can have the lock of a match that is not yet committed.
        with lock_match(match.code) as table:
            creation.call_the_missing(table)
        return match.code


def _sitters(overview: Overview, game: Game) -> list[Occupant]:
    """Sides take turns round the table, so partners sit opposite each other."""
    if reason := labels.not_yet_online(overview, game):
        raise Refusal(reason, 409)
    sides = [overview.entrant(number) for number in game.pair or ()]
    known = Player.objects.in_bulk(overview.players_of(*game.entrants))
    occupants: list[Occupant] = []
    for position in range(len(sides[0].players)):
        for side in sides:
            name, player = side.entry.players[position][:MAX_NAME].strip(), side.players[position]
            taken = [each.name for each in occupants] + [name] * is_reserved(name)
            assert player is not None
            occupants.append(
                Occupant.from_player(known[player], name and distinct_name(name, taken))
            )
    return occupants


def table_ended(match: Match, table: Table) -> None:
    if match.kind != TournamentGame.key:
        return
    rows = OnlineGame.objects.filter(match=match)
    for code in rows.values_list("tournament__code", flat=True):
        with suppress(NoSuchTournament), lock_tournament(code) as locked:
            # Read again under the lock: a typed result may have got there first.
            online = rows.get()
            rows.update(is_open=False)
            if online.is_open and table.winner is not None:
                _enter(locked, locked.overview.game(online.game), table, table.winner)
            else:
                locked.log(Happening.NOT_COUNTED, game=online.game)


def _enter(locked: LockedTournament, game: Game, table: Table, winner: int) -> None:
    assert game.pair and table.snapshot
    state = table.snapshot.state
    outcome = Outcome(winner, tuple(map(as_reported, state.chicas)))
    if state.winner is None:
        given_up = Chica(state.scores, winner, ON_POINTS)
        outcome = Outcome(winner, (*outcome.chicas, given_up), Way.RESIGNED)
    winners = [occupant for seat, occupant in enumerate(table.occupants) if side_of(seat) == winner]
    if all(occupant.covered or occupant.player is None for occupant in winners):
        values = {"outcome": msgspec.to_builtins(outcome), "by_stand_in": True}
        locked.tournament.reports.update_or_create(game=game.number, side=winner, defaults=values)
        locked.log(Happening.HELD, game=game.number)
        notifications.tell(locked.overview, locked.overview.organisers, NoticeType.GAME_TO_DECIDE)
        return
    locked.log(Happening.PLAYED_ONLINE, Result(game.pair, outcome), game=game.number)
    locked.apply(locked.ledger.with_outcome(game.number, outcome), (), game.number, table.code)
