"""The games that are being played just now, online or with a scorekeeper, and how they stand."""

from typing import NamedTuple

import msgspec

from game.rules import parse_rules
from game.rules.engine import chicas_won
from game.rules.tally import Mark, Tally, tally_of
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


def underway_in(tournament: Tournament) -> dict[int, Underway]:
    """By the game's number."""
    found = {}
    for sheet in tournament.sheets.filter(is_open=True).order_by("game"):
        tally = tally_on(sheet)
        found[sheet.game] = Underway(sheet.code, False, bool(sheet.marks), tally.scores, tally.won)
    for table in tournament.tables.filter(is_open=True).select_related("match").order_by("game"):
        if snapshot := snapshot_of(table.match):
            scores, won = snapshot.state.scores, chicas_won(snapshot.state.chicas)
            found[table.game] = Underway(table.match.code, True, True, scores, won)
        else:
            found[table.game] = Underway(table.match.code, True, False)
    return found
