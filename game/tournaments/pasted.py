"""Pasted text as rows of cells, without what a chat or a spreadsheet has put around the names."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from game.players.names import folded
from game.web.forms import plain_text

# A title or two may stand above a spreadsheet's header.
HEADER_WITHIN = 5

_BROKEN_CELL = re.compile(r'(?<![^\t,;\n])"[^"\t\n]*\n[^"\t\n]*"(?![^\t,;\r\n])')
_CHAT_STAMP = re.compile(r"^(\[[\d\s/.,:apm-]{8,}\]|\d+/\d+/\d+,? [\d\s.:apm]+ -) [^:]+: ", re.I)
_BULLET = re.compile(r"^([•·▪◦●○■►▶➡→✅✔☑🔹🔸👉]\ufe0f?\s*|[-–—*+>]+\s+|[-–—](?=[^\W\d]))")
_NUMBER = re.compile(r"^(\(?\d{1,3}\s?[.):°º–-]+(?!\d)|#\d{1,3}\b[.:]?|(\d\ufe0f?\u20e3|🔟)+)\s*")
_BARE_NUMBER = re.compile(r"^\d{1,3} +(?=\S)")
# A row's number, a fee, a time, a telephone or an address, none of which belongs on a public page.
_NO_NAME = re.compile(r"[\d\s.,()+#$/:-]*|[\d\s/:-]+[ap]\.? ?m\.?|\S+@\S+\.\w+", re.I)
_SURNAMES_FIRST = re.compile(r"[^,]+, [^,]+ (y|/|&) [^,]+, [^,]+")
_TEAM_HEADING = re.compile(r"(nombre del? (la )?)?(equipo|pareja|team|pair)s?( name)?")
_PLAYER_HEADING = re.compile(
    r"(jugador(a|es)?|nombre|integrante|participante|companer[oa]|inscrito|player|name|partner"
    r"|entrant)s?[ _]?[12ab]?"
)


class Row(NamedTuple):
    """A heading has no cells. A team's name comes first, if a header says which it is."""

    line: int
    text: str
    #: Each in its place, and empty where it has no name.
    columns: Sequence[str] = ()
    #: What stood between the cells, where no header vouches for it.
    guessed: str = ""
    has_header: bool = False

    @property
    def cells(self) -> list[str]:
        return list(filter(None, self.columns))


def rows_of(text: str, by_comma: bool) -> list[Row]:
    """Without a header, a comma parts two cells only if `by_comma`."""
    lines = _lines(text)
    start, columns = _header(lines)
    rows = [Row(number, plain_text(line)) for number, line in lines[:start]]
    for number, line in lines[start:]:
        delimiter = _delimiter(lines[start - 1][1]) if columns else _delimiter(line, by_comma)
        cells = _cells(line, delimiter)
        if columns:
            cells = [cells[column] if column < len(cells) else "" for column in columns]
        if len(cells) > 1:
            cells = ["" if _NO_NAME.fullmatch(cell) else cell for cell in cells]
        if sum(map(bool, cells)) == 1 and "".join(cells).endswith(":"):
            cells = []
        guessed = "" if columns or '"' in line else delimiter
        rows.append(Row(number, plain_text(line), cells, guessed, bool(columns)))
    return rows


def _lines(text: str) -> list[tuple[int, str]]:
    """Those that say something, each with its number."""
    text = _BROKEN_CELL.sub(lambda cell: " ".join(cell[0].split()), text)
    lines = []
    for number, raw in enumerate(text.splitlines(), 1):
        line = "\t".join(map(plain_text, raw.split("\t")))
        line = _BULLET.sub("", _CHAT_STAMP.sub("", line))
        line = _BULLET.sub("", _NUMBER.sub("", line))
        line = re.sub(r"^([*_])(.+)\1$", r"\2", line).strip(" ")
        if line.strip(" \t-_=*,;|") and not line.startswith(("sep=", "```")):
            lines.append((number, line))
    # "6 de Diciembre" is a name, unless the other lines count along with it.
    counted = [int(found[0]) for _number, line in lines if (found := _BARE_NUMBER.match(line))]
    if len(counted) > len(lines) / 2 and counted[:2] == [1, 2]:
        return [(number, _BARE_NUMBER.sub("", line)) for number, line in lines]
    return lines


def _delimiter(line: str, by_comma: bool = True) -> str:
    candidates = "\t;|," if by_comma and not _SURNAMES_FIRST.fullmatch(line) else "\t;|"
    unquoted = re.sub(r'"[^"]*"', "", line)
    return next((each for each in candidates if each in unquoted), "\t")


def _cells(line: str, delimiter: str) -> list[str]:
    # The quotes of a nickname, as in "El Mago" Paz, do not enclose a cell.
    if re.search(rf'(^|[{delimiter}]) ?".*"( ?[{delimiter}]|$)', line):
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    else:
        cells = line.split(delimiter)
    return list(map(plain_text, cells))


def _header(lines: Sequence[tuple[int, str]]) -> tuple[int, list[int]]:
    """How many lines come before the entrants, and which of several columns hold names."""
    top = [
        [folded(cell).rstrip(":") for cell in _cells(line, _delimiter(line))]
        for _number, line in lines[: HEADER_WITHIN + 1]
    ]
    for index, cells in enumerate(top[:HEADER_WITHIN]):
        headings = (_TEAM_HEADING, _PLAYER_HEADING)
        found = [n for each in headings for n, cell in enumerate(cells) if each.fullmatch(cell)]
        # "Jugador 1" alone is someone, and so is it beside "Jugador 2" if "Jugador 3" comes next.
        below = top[index + 1][0].rstrip("0123456789") if top[index + 1 :] else ""
        if len(cells) == 1 and (index or re.search(r"\d| [ab]$", cells[0])):
            continue
        if found and not _PLAYER_HEADING.fullmatch(below):
            return index + 1, found if len(cells) > 1 else []
    return 0, []
