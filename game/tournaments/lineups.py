"""One line of a list as a pair: its name, its players, or both."""

import re
from collections.abc import Sequence
from dataclasses import replace

from .entries import Entry

_JOINERS = [
    re.compile(r"(?<=[^\s<]) ?(/) ?"),
    re.compile(r" ([&+]) "),
    re.compile(r" ((?i:y|and|con)|e(?= [IÍHiíh])) "),
    re.compile(r" ([-–—]) "),
]
_TEAM = re.compile(r"(.+?)(?:: | [-–—] )(.+)|(.+?) \((.+)\)")


class Unclear(Exception):
    """A line that names more people than an entrant has."""


def pair_in(cells: Sequence[str], listed: bool) -> Entry:
    """If the cells were only `listed` with commas, "Ana, Luis y Pepe" may be three people.

    Three cells are a pair's name and its players, and some of them may be empty.
    """
    if len(cells) == 3 and cells[0] and not all(cells):
        team, player = cells[0], cells[1] or cells[2]
        if player and not split_pair(player).players:
            return Entry(team, (player, ""))
    *before, last = filter(None, cells)
    entry = split_pair(last)
    if not before and (found := _TEAM.fullmatch(last)):
        team, rest = filter(None, found.groups())
        if split_pair(rest).players:
            entry = replace(split_pair(rest), team=team)
    elif len(before) == 1 and entry.players and not listed:
        entry = replace(entry, team=before[0])
    elif before and entry.players:
        raise Unclear
    elif before:
        entry = Entry(" ".join(before[:-1]), (before[-1], last))
    if len(entry.players) > 2 or len(before) > 2:
        raise Unclear
    return entry


def split_pair(text: str) -> Entry:
    for joiner in _JOINERS:
        parts = joiner.split(text)
        if len(parts) > 1 and all(re.search(r"\w", name) for name in parts[::2]):
            return Entry(players=tuple(parts[::2]), joiner=parts[1].lower())
    return Entry(team=text)
