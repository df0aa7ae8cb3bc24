"""The games that are being played just now, online or with a scorekeeper, and how they stand."""

from collections.abc import Collection
from typing import NamedTuple

import msgspec
from django.db.models import Q

from game.rules import parse_rules
from game.rules.engine import chicas_won
from game.rules.scorekeeping import ScoreCall, ScoreState, replay_calls
from game.tables.models import Seat, Status
from game.tables.table import load_snapshot

from .models import OnlineGame, Sheet, Tournament


class Underway(NamedTuple):
    #: The table's or the sheet's.
    code: str
    is_online: bool
    has_begun: bool
    scores: tuple[int, int] = (0, 0)
    won: tuple[int, int] = (0, 0)


def tally_on(sheet: Sheet) -> ScoreState:
    return replay_calls(msgspec.convert(sheet.marks, list[ScoreCall]), parse_rules(sheet.rules))


def underway_in(
    tournament: Tournament, games: Collection[int] | None = None
) -> dict[int, Underway]:
    """By the game's number. Of those `games` only, if they are given."""
    found = {}
    for sheet in Sheet.objects.filter(open_for(tournament, games)):
        tally = tally_on(sheet)
        found[sheet.game] = Underway(sheet.code, False, bool(sheet.marks), tally.scores, tally.won)
    return dict(sorted((found | tables_in(tournament, games)).items()))


def tables_in(tournament: Tournament, games: Collection[int] | None) -> dict[int, Underway]:
    """Only those that are online."""
    tables = list(OnlineGame.objects.filter(open_for(tournament, games)).select_related("match"))
    rooms = [table.match_id for table in tables if table.match.status == Status.WAITING]
    # A room that someone has left, or been deleted from, will never begin.
    deserted = set(_with_a_free_seat(rooms)) if rooms else set()
    found = {}
    for table in tables:
        if snapshot := load_snapshot(table.match):
            scores, won = snapshot.state.scores, chicas_won(snapshot.state.chicas)
            found[table.game] = Underway(table.match.code, True, True, scores, won)
        elif table.match_id not in deserted:
            found[table.game] = Underway(table.match.code, True, False)
    return found


def open_for(tournament: Tournament, games: Collection[int] | None) -> Q:
    """The tables or the sheets that count for these games, or for any."""
    theirs = Q(tournament=tournament, is_open=True)
    return theirs if games is None else theirs & Q(game__in=games)


def _with_a_free_seat(matches: list[int]) -> list[int]:
    return list(Seat.objects.filter(match__in=matches, player=None).values_list("match", flat=True))
