"""One line of a list as a pair: its name, its players, or both."""

import re
from collections.abc import Sequence
from dataclasses import replace

from .lineups import Lineup

_JOINERS = [
    re.compile(r"(?<=[^\s<]) ?(/) ?"),
    re.compile(r" ([&+]) "),
    re.compile(r" ((?i:y|and|con)|e(?= [IÍHiíh])) "),
    re.compile(r" ([-–—]) "),
]
_TEAM = re.compile(r"(.+?)(?:: | [-–—] )(.+)|(.+?) \((.+)\)")


class Unclear(Exception):
    """A line that names more people than an entrant has."""


def pair_in(cells: Sequence[str], listed: bool) -> Lineup:
    """If the cells were only `listed` with commas, "Ana, Luis y Pepe" may be three people.

    Three cells are a pair's name and its players, and some of them may be empty.
    """
    if len(cells) == 3 and cells[0] and not all(cells):
        team, player = cells[0], cells[1] or cells[2]
        if player and not split_pair(player).players:
            return Lineup(team, (player, ""))
    *before, last = filter(None, cells)
    lineup = split_pair(last)
    if not before and (found := _TEAM.fullmatch(last)):
        team, rest = filter(None, found.groups())
        if split_pair(rest).players:
            lineup = replace(split_pair(rest), team=team)
    elif len(before) == 1 and lineup.players and not listed:
        lineup = replace(lineup, team=before[0])
    elif before and lineup.players:
        raise Unclear
    elif before:
        lineup = Lineup(" ".join(before[:-1]), (before[-1], last))
    if len(lineup.players) > 2 or len(before) > 2:
        raise Unclear
    return lineup


def split_pair(text: str) -> Lineup:
    for joiner in _JOINERS:
        parts = joiner.split(text)
        if len(parts) > 1 and all(re.search(r"\w", name) for name in parts[::2]):
            return Lineup(players=tuple(parts[::2]), joiner=parts[1].lower())
    return Lineup(team=text)
