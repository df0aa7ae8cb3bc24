"""Reads a list of entrants as it is pasted from a chat or a spreadsheet."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from django.utils.translation import gettext as _

from game.players.names import folded

from .entries import MAX_PLAYER_NAME, MAX_TEAM_NAME, Entry
from .pasted import Row, rows_of

MOST_LINES = 600
LONGEST_LINE = 400

_JOINERS = [
    re.compile(r"(?<=[^\s<]) ?(/) ?"),
    re.compile(r" ([&+]) "),
    re.compile(r" ((?i:y|and|con)|e(?= [IÍHiíh])) "),
    re.compile(r" ([-–—]) "),
]
_TEAM = re.compile(r"(.+?)(?:: | [-–—] )(.+)|(.+?) \((.+)\)")


@dataclass(slots=True)
class Reading:
    entries: list[Entry] = field(default_factory=list)
    #: Headings, which are left out.
    skipped: list[str] = field(default_factory=list)
    #: What must be mended, and what is only worth a look.
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def remarks(self) -> list[str]:
        heading = _("“%(text)s” was left out, since it names nobody.")
        return [*(heading % {"text": text[:MAX_TEAM_NAME]} for text in self.skipped), *self.notes]


class Unclear(Exception):
    """A line that names more people than an entrant has."""


def read_list(text: str, pairs: bool, alone: bool = False, taken: Iterable[Entry] = ()) -> Reading:
    """In pairs, a line with one name is a team's, unless such people are `alone`."""
    lines = [line[:LONGEST_LINE] for line in text.splitlines()]
    if (count := sum(bool(line.strip()) for line in lines)) > MOST_LINES:
        return Reading(problems=[_("That list is too long: it has %s lines.") % count])
    rows = rows_of("\n".join(lines), by_comma=pairs)
    reading = Reading(skipped=[row.text for row in rows if not row.cells])
    rows = [row for row in rows if row.cells]
    numbered: list[tuple[int | None, Entry]] = [(None, entry) for entry in taken]
    for row in rows:
        try:
            entry = _entry(row, pairs, alone)
        except Unclear:
            message = _(
                "Line %(line)s, “%(text)s”, has more than two names. Write “Ana y Luis”, or "
                "“Los Tigres: Ana y Luis”."
            )
            reading.problems.append(message % {"line": row.line, "text": row.text[:MAX_TEAM_NAME]})
            continue
        reading.problems += _faults(entry, row.line, numbered)
        reading.entries.append(entry)
        numbered.append((row.line, entry))
    if pairs:
        reading.notes = _guesses(rows, reading.entries) + _namesakes([e for _n, e in numbered])
    else:
        message = _("“%(text)s” looks like a pair, but this is singles.")
        names = (entry.name for entry in reading.entries)
        reading.notes = [message % {"text": name} for name in names if _split(name).players]
    return reading


def _entry(row: Row, pairs: bool, alone: bool) -> Entry:
    if not pairs:
        return Entry(players=(" ".join(row.cells),))
    entry = _pair(row.cells, listed=row.guessed == ",")
    return Entry(players=(entry.team,), alone=True) if alone and not entry.players else entry


def _guesses(rows: Sequence[Row], entries: Sequence[Entry]) -> list[str]:
    """Where another reading is as likely as the one that was made."""
    notes = []
    if 2 * sum(bool(entry.players) for entry in entries) >= len(entries):
        message = _("“%(text)s” is taken for a pair’s name. If it is a heading, take it out.")
        leading = takewhile(lambda entry: not entry.players, entries)
        notes += [message % {"text": entry.name[:MAX_TEAM_NAME]} for entry in leading]
    if any(len(row.cells) == 3 and row.guessed for row in rows):
        notes.append(_("Of three cells, the first is taken for the pair’s name."))
    return notes


def _pair(cells: Sequence[str], listed: bool) -> Entry:
    """If the cells were only `listed` with commas, "Ana, Luis y Pepe" may be three people."""
    *before, last = cells
    entry = _split(last)
    if not before and (found := _TEAM.fullmatch(last)):
        team, rest = filter(None, found.groups())
        if _split(rest).players:
            entry = replace(_split(rest), team=team)
    elif len(before) == 1 and entry.players and not listed:
        entry = replace(entry, team=before[0])
    elif before and entry.players:
        raise Unclear
    elif before:
        entry = Entry(" ".join(before[:-1]), (before[-1], last))
    if len(entry.players) > 2 or len(cells) > 3:
        raise Unclear
    return entry


def _split(text: str) -> Entry:
    for joiner in _JOINERS:
        parts = joiner.split(text)
        if len(parts) > 1 and all(re.search(r"\w", name) for name in parts[::2]):
            return Entry(players=tuple(parts[::2]), joiner=parts[1].lower())
    return Entry(team=text)


def _faults(entry: Entry, number: int, earlier: Sequence[tuple[int | None, Entry]]) -> list[str]:
    where = {"line": number, "name": entry.name[:MAX_TEAM_NAME]}
    limits = [(entry.team, MAX_TEAM_NAME), *((name, MAX_PLAYER_NAME) for name in entry.players)]
    for name, limit in limits:
        if len(name) > limit:
            message = _("Line %(line)s, “%(name)s”: a name can have up to %(limit)s characters.")
            return [message % (where | {"limit": limit})]
    for first, other in earlier:
        if other.likeness == entry.likeness:
            if first is None:
                return [_("Line %(line)s: “%(name)s” has already entered.") % where]
            message = _(
                "“%(name)s” is there twice, on lines %(first)s and %(line)s. Take one out, or add "
                "a surname."
            )
            return [message % (where | {"first": first})]
    return []


def _namesakes(entries: Sequence[Entry]) -> list[str]:
    seen: dict[str, list[str]] = {}
    for entry in {entry.likeness: entry for entry in entries}.values():
        for name in filter(None, entry.players):
            seen.setdefault(folded(name), []).append(name)
    message = _("“%(name)s” is there more than once. That is fine if they are different people.")
    return [message % {"name": names[0]} for names in seen.values() if len(names) > 1]
