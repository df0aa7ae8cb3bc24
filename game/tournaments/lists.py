"""Reads a list of entrants as it is pasted from a chat or a spreadsheet."""

import csv
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from game.players.names import folded
from game.web.forms import plain_text

from .entries import MAX_PLAYER_NAME, MAX_TEAM_NAME, Entry

MOST_LINES = 600
# A title or two may stand above a spreadsheet's header.
HEADER_WITHIN = 5

_CHAT_STAMP = re.compile(r"^(\[[\d\s/.,:apm-]{8,}\]|\d+/\d+/\d+,? [\d\s.:apm]+ -) [^:]+: ", re.I)
_BULLET = re.compile(r"^([•·▪◦●○■►▶➡→✅✔☑🔹🔸👉]\ufe0f?\s*|[-–—*+>]+\s+|[-–—](?=[^\W\d]))")
_NUMBER = re.compile(r"^(\(?\d{1,3}\s?[.):°º–-]+(?!\d)|#\d{1,3}\b[.:]?|(\d\ufe0f?\u20e3|🔟)+)\s*")
_BARE_NUMBER = re.compile(r"^\d{1,3} +(?=\S)")
# A row's number, a telephone or an address, none of which belongs on a public page.
_NO_NAME = re.compile(r"[\d\s.,()+#/:-]*|\S+@\S+\.\w+")
_JOINERS = [
    re.compile(pattern)
    for pattern in (r"\s*(/)\s*", r" ([&+]) ", r" ((?i:y|and|con)|e(?= [IÍHiíh])) ", r" ([-–—]) ")
]
_TEAM = re.compile(r"(.+?)(?:: | [-–—] )(.+)|(.+?) \((.+)\)")
_TEAM_HEADING = re.compile(r"(nombre del? (la )?)?(equipo|pareja|team|pair)s?( name)?")
_PLAYER_HEADING = re.compile(
    r"(jugador(a|es)?|nombre|integrante|participante|companer[oa]|inscrito|player|name|partner"
    r"|entrant)s?[ _]?[12ab]?"
)


@dataclass(slots=True)
class Reading:
    entries: list[Entry] = field(default_factory=list)
    #: Headings, which are left out.
    skipped: list[str] = field(default_factory=list)
    #: What must be mended, and what is only worth a look.
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Unclear(Exception):
    """A line that names more people than an entrant has."""


def read_list(text: str, pairs: bool, alone: bool = False, taken: Iterable[Entry] = ()) -> Reading:
    """In pairs, a line with one name is a team's, unless such people are `alone`."""
    reading = Reading()
    lines = _lines(text)
    if len(lines) > MOST_LINES:
        return Reading(problems=[_("That list is too long: it has %s lines.") % len(lines)])
    start, columns = _header(lines)
    reading.skipped = [plain_text(line) for _number, line in lines[:start]]
    numbered: list[tuple[int | None, Entry]] = [(None, entry) for entry in taken]
    for number, line in lines[start:]:
        cells = _cells(line, by_comma=pairs or columns is not None)
        if columns:
            cells = [cells[column] for column in columns if column < len(cells)]
        if len(cells) > 1:
            cells = [cell for cell in cells if not _NO_NAME.fullmatch(cell)]
        if not any(cells) or (len(cells) == 1 and cells[0].endswith(":")):
            reading.skipped += [plain_text(line)] if line.strip(",;|\t") else []
            continue
        where = {"line": number, "text": plain_text(line)[:MAX_TEAM_NAME]}
        try:
            listed = "," in line and not columns and not set(line) & set('\t;|"')
            entry = _pair(cells, listed) if pairs else Entry(players=(" ".join(cells),))
        except Unclear:
            message = _(
                "Line %(line)s, “%(text)s”, has more than two names. Write “Ana y Luis”, or "
                "“Los Tigres: Ana y Luis”."
            )
            reading.problems.append(message % where)
            continue
        if pairs and alone and not entry.players:
            entry = Entry(players=(entry.team,), alone=True)
        if not pairs and len(_split(entry.name).players) == 2:
            reading.notes.append(_("“%(text)s” looks like a pair, but this is singles.") % where)
        reading.problems += _faults(entry, number, numbered)
        reading.entries.append(entry)
        numbered.append((number, entry))
    reading.notes += _namesakes([entry for _number, entry in numbered]) if pairs else []
    return reading


def _lines(text: str) -> list[tuple[int, str]]:
    """Those that say something, each with its number, and without a chat's bullets and numbers."""
    lines = []
    for number, raw in enumerate(text.splitlines(), 1):
        line = "\t".join(map(plain_text, raw.split("\t")))
        line = _BULLET.sub("", _CHAT_STAMP.sub("", line))
        line = _BULLET.sub("", _NUMBER.sub("", line))
        line = re.sub(r"^([*_])(.+)\1$", r"\2", line)
        if line.strip(" \t-_=*") and not line.startswith("sep="):
            lines.append((number, line))
    # "6 de Diciembre" is a name, unless the other lines count along with it.
    counted = [int(found[0]) for _number, line in lines if (found := _BARE_NUMBER.match(line))]
    if len(counted) > max(1, len(lines) / 2) and counted[:2] == [1, 2]:
        return [(number, _BARE_NUMBER.sub("", line)) for number, line in lines]
    return lines


def _cells(line: str, by_comma: bool = True) -> list[str]:
    # "Mora, Ana y Paz, Luis" is two people, surnames first.
    halves = _split(line).players
    by_comma = by_comma and not (len(halves) == 2 and all(", " in half for half in halves))
    unquoted = re.sub(r'"[^"]*"', "", line)
    delimiter = next((each for each in "\t;|" + "," * by_comma if each in unquoted), "\t")
    if not re.search(rf'(^|[{delimiter}]) ?"[^{delimiter}]?.*"( ?[{delimiter}]|$)', line):
        return [cell.strip() for cell in line.split(delimiter)]
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _header(lines: Sequence[tuple[int, str]]) -> tuple[int, list[int] | None]:
    """How many lines come before the entrants, and which columns hold names: a team's first."""

    def columns(line: str) -> list[int]:
        cells = [folded(cell).rstrip(":") for cell in _cells(line)]
        if len(cells) == 1 and re.search(r"[\d]| [ab]$", cells[0]):
            return []
        headings = (_TEAM_HEADING, _PLAYER_HEADING)
        return [n for each in headings for n, cell in enumerate(cells) if each.fullmatch(cell)]

    for index, (_number, line) in enumerate(lines[:HEADER_WITHIN]):
        if found := columns(line):
            # "Jugador 1" and "Jugador 2" are people if "Jugador 3" comes next.
            below = _cells(lines[index + 1][1])[0] if lines[index + 1 :] else ""
            if _PLAYER_HEADING.fullmatch(folded(below).rstrip("0123456789")):
                break
            return index + 1, found if len(_cells(line)) > 1 else None
    return 0, None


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
