"""Splits pasted text into rows of cells."""

import csv
from io import StringIO
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.web.exceptions import Refusal
from game.web.forms import plain_text

from .lines import CHAT_STAMP

MAX_ROWS, MAX_COLUMNS = 600, 50
MAX_TEXT_LENGTH = 100_000
MAX_CELL_LENGTH = 200
#: "none" is one entrant a line. No line has its character, because `read_rows` removes it.
SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "none": "\x1f"}


class ListRow(NamedTuple):
    line: int
    cells: tuple[str, ...]

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))


def guess_separator(text: str) -> str:
    """The character that splits most lines. Failing that, a tab that splits any line."""
    # A chat's time stamp has a comma.
    text = "\n".join(CHAT_STAMP.sub("", line) for line in text.splitlines())
    for name in SEPARATORS:
        rows = _split(text, name)
        if 2 * sum(len(row.cells) > 1 for row in rows) > len(rows):
            return name
    return "tab" if any(sum(map(bool, row.cells)) > 1 for row in _split(text, "tab")) else "none"


def read_rows(text: str, separator: str) -> list[ListRow]:
    """All rows have the same number of cells. Empty rows and empty columns are left out."""
    rows = _split(text, separator)
    if len(rows) > MAX_ROWS:
        raise Refusal(_("That list is too long: the limit is %s lines.") % MAX_ROWS)
    used = sorted({index for row in rows for index, cell in enumerate(row.cells) if cell})
    if used and used[-1] >= MAX_COLUMNS:
        raise Refusal(_("That list is too wide: the limit is %s columns.") % MAX_COLUMNS)
    return [
        ListRow(line, tuple(cells[index] if index < len(cells) else "" for index in used))
        for line, cells in rows
    ]


def _split(text: str, separator: str) -> list[ListRow]:
    if len(text) > MAX_TEXT_LENGTH:
        raise Refusal(_("That list is too long: the limit is %s characters.") % MAX_TEXT_LENGTH)
    text = "\n".join(text.lstrip("\ufeff").replace(SEPARATORS["none"], " ").splitlines())
    try:
        return _parse(text, SEPARATORS[separator], quoted=True)
    except csv.Error:
        # The quotes do not enclose cells. They are part of a name, as in: "El Mago" Paz.
        return _parse(text, SEPARATORS[separator], quoted=False)


def _parse(text: str, delimiter: str, quoted: bool) -> list[ListRow]:
    reader = csv.reader(
        StringIO(text),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    rows = (
        ListRow(reader.line_num, tuple(plain_text(cell[:MAX_CELL_LENGTH]) for cell in cells))
        for cells in reader
    )
    # Left out: ruled lines, Excel's "sep=;" line, and the fences of a chat's code block.
    return [
        row
        for row in rows
        if row.text.strip(" -_=*,;:|") and not row.text.startswith(("sep=", "```"))
    ]
