"""Games played at the site's tables. The match's result is entered automatically."""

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
from ..competition.outcomes import LedgerResult, Outcome, OutcomeType
from ..kinds import TournamentGame
from ..live_games import get_online_games
from ..models import EventType, NoSuchTournament, OnlineGame
from ..overview import Overview
from . import games, notifications, results
from .locking import LockedTournament, lock_tournament


def get_or_open_table(overview: Overview, player_id: UUID, number: int, pair_token: str) -> str:
    """Returns the table's code. The match begins when all its players are there."""
    # A whole round may tap at once, so only the first tap of each game takes a lock.
    live = get_online_games(overview.tournament, [overview.game(number).number]).get(number)
    return live.code if live else _open_table(overview, player_id, number, pair_token)


@transaction.atomic
def _open_table(overview: Overview, player_id: UUID, number: int, pair_token: str) -> str:
    players = overview.player_ids(*overview.game(number).entrants)
    lock_players(*players)
    with lock_tournament(overview.code, player_id, read_only=True) as locked:
        game = results.get_reportable_game(locked, number, pair_token)
        if locked.role.side_in(game) is None:
            raise Refusal(_("Only this game’s players can open its table."), 403)
        if live := games.prepare_game(locked, game, online=True):
            return live.code
        if locked.overview.player_ids(*game.entrants) != players:
            raise Refusal(_("This game now has other entrants. Look at them, and try again."), 409)
        record = creation.new_record(locked.overview.rules_for(game), locked.tournament.seats)
        occupants = _make_occupants(locked.overview, game)
        match = creation.open_table(TournamentGame.key, record, occupants, wait=True, starting=True)
        locked.tournament.online_games.create(match=match, game=number)
        # The lock order does not matter here: nobody else can see this match yet.
        with lock_match(match.code) as table:
            creation.notify_missing_players(table, player_id)
        return match.code


def _make_occupants(overview: Overview, game: Game) -> list[Occupant]:
    """The sides alternate around the table, so partners sit opposite each other."""
    if reason := labels.describe_missing_players(overview, game):
        raise Refusal(reason, 409)
    sides = [overview.entrant(number) for number in game.pair or ()]
    known = Player.objects.in_bulk(overview.player_ids(*game.entrants))
    occupants: list[Occupant] = []
    for position in range(len(sides[0].players)):
        for side in sides:
            name, player = side.lineup.players[position][:MAX_NAME].strip(), side.players[position]
            taken = [each.name for each in occupants] + [name] * is_reserved(name)
            assert player is not None
            occupants.append(
                Occupant.from_player(known[player], name and distinct_name(name, taken))
            )
    return occupants


def record_match_result(match: Match, table: Table) -> None:
    if match.kind != TournamentGame.key:
        return
    rows = OnlineGame.objects.filter(match=match)
    for code in rows.values_list("tournament__code", flat=True):
        with suppress(NoSuchTournament), lock_tournament(code) as locked:
            # Read again under the lock: a typed result may have been saved in the meantime.
            online = rows.get()
            rows.update(is_open=False)
            if online.is_open and table.winner is not None:
                _save_match_result(locked, locked.overview.game(online.game), table, table.winner)
            else:
                locked.log(EventType.NOT_COUNTED, game=online.game)


def _save_match_result(locked: LockedTournament, game: Game, table: Table, winner: int) -> None:
    assert game.pair and table.snapshot
    state = table.snapshot.state
    outcome = Outcome(winner, tuple(map(as_reported, state.chicas)))
    if state.winner is None:
        given_up = Chica(state.scores, winner, ON_POINTS)
        outcome = Outcome(winner, (*outcome.chicas, given_up), OutcomeType.RESIGNED)
    winners = [occupant for seat, occupant in enumerate(table.occupants) if side_of(seat) == winner]
    if all(occupant.covered or occupant.player is None for occupant in winners):
        values = {"outcome": msgspec.to_builtins(outcome), "by_stand_in": True}
        locked.tournament.reports.update_or_create(game=game.number, side=winner, defaults=values)
        locked.log(EventType.HELD, game=game.number)
        notifications.notify_players(
            locked.overview, locked.overview.organisers, NoticeType.GAME_TO_DECIDE
        )
        return
    locked.log(EventType.PLAYED_ONLINE, LedgerResult(game.pair, outcome), game=game.number)
    locked.save_ledger(
        locked.ledger.with_outcome(game.number, outcome), (), game.number, table.code
    )
