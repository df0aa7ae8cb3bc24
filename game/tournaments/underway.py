"""The games that are being played just now, online or with a scorekeeper, and how they stand."""

from collections.abc import Collection
from typing import NamedTuple

import msgspec
from django.db.models import Exists, OuterRef, Q

from game.rules import parse_rules
from game.rules.engine import chicas_won
from game.rules.tally import Mark, Tally, tally_of
from game.tables.models import Seat, Status
from game.tables.table import snapshot_of

from .models import Sheet, Tournament


class Underway(NamedTuple):
    #: The table's or the sheet's.
    code: str
    is_online: bool
    has_begun: bool
    scores: tuple[int, int] = (0, 0)
    won: tuple[int, int] = (0, 0)


def tally_on(sheet: Sheet) -> Tally:
    return tally_of(msgspec.convert(sheet.marks, list[Mark]), parse_rules(sheet.rules))


def underway_in(
    tournament: Tournament, games: Collection[int] | None = None
) -> dict[int, Underway]:
    """By the game's number. Of those `games` only, if they are given."""
    wanted = Q(is_open=True) if games is None else Q(is_open=True, game__in=games)
    found = {}
    for sheet in tournament.sheets.filter(wanted).order_by("game"):
        tally = tally_on(sheet)
        found[sheet.game] = Underway(sheet.code, False, bool(sheet.marks), tally.scores, tally.won)
    # A room that someone has left, or been deleted from, will never begin.
    deserted = Seat.objects.filter(
        match=OuterRef("match"), match__status=Status.WAITING, player=None
    )
    tables = tournament.tables.filter(wanted, ~Exists(deserted)).select_related("match")
    for table in tables.order_by("game"):
        if snapshot := snapshot_of(table.match):
            scores, won = snapshot.state.scores, chicas_won(snapshot.state.chicas)
            found[table.game] = Underway(table.match.code, True, True, scores, won)
        else:
            found[table.game] = Underway(table.match.code, True, False)
    return found
