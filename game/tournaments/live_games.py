"""The games that are being played now, online or with a scorekeeper, and their scores."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q

from game.rules.engine import chicas_won
from game.tables.models import Seat, Status
from game.tables.table import load_snapshot

from .competition.outcomes import Outcome
from .models import Tournament


class LiveGame(NamedTuple):
    #: The code of the table or of the scoresheet.
    code: str
    is_online: bool
    has_begun: bool
    scores: tuple[int, int] = (0, 0)
    won: tuple[int, int] = (0, 0)
    #: Of a scoresheet that is finished, but whose result is not in the tournament yet.
    outcome: Outcome | None = None

    @property
    def is_in_use(self) -> bool:
        """False only for an empty scoresheet. People may be waiting at a table."""
        return self.has_begun or self.is_online


def get_live_games(
    tournament: Tournament, games: Collection[int] | None = None
) -> dict[int, LiveGame]:
    """By game number, for the given games or for all."""
    found = {}
    for sheet in tournament.scoresheets.filter(open_games_filter(games)):
        state = sheet.get_state()
        outcome = None if state.winner is None else sheet.get_outcome()
        found[sheet.game] = LiveGame(
            sheet.code, False, bool(sheet.marks), state.scores, state.won, outcome
        )
    return dict(sorted((found | get_online_games(tournament, games)).items()))


def get_online_games(tournament: Tournament, games: Collection[int] | None) -> dict[int, LiveGame]:
    rows = list(tournament.online_games.filter(open_games_filter(games)).select_related("match"))
    waiting = [row.match_id for row in rows if row.match.status == Status.WAITING]
    # A waiting room with a free seat will never begin: its player has left or was deleted.
    free_seats = Seat.objects.filter(match__in=waiting, player=None)
    deserted = set(free_seats.values_list("match", flat=True))
    found = {}
    for row in rows:
        if snapshot := load_snapshot(row.match):
            scores, won = snapshot.state.scores, chicas_won(snapshot.state.chicas)
            found[row.game] = LiveGame(row.match.code, True, True, scores, won)
        elif row.match_id not in deserted:
            found[row.game] = LiveGame(row.match.code, True, False)
    return found


def open_games_filter(games: Collection[int] | None) -> Q:
    """Selects the online games or scoresheets that still count, for the given games or for all."""
    return Q(is_open=True) if games is None else Q(is_open=True, game__in=games)
