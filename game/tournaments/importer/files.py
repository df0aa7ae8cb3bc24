"""Turns an uploaded list into text, which the organiser can then see and edit."""

import csv
from contextlib import closing
from io import BytesIO, StringIO
from itertools import islice
from zipfile import ZipFile

import charset_normalizer
from django.utils.translation import gettext as _

from game.web.exceptions import Refusal

from .rows import MAX_COLUMNS, MAX_ROWS

MAX_FILE_BYTES = 128 * 1024
MAX_UNZIPPED_BYTES = 4 * 1024 * 1024
MAX_CELL_LENGTH = 100
# What Excel and other spreadsheets write, in Spanish and in English.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def file_too_large() -> str:
    return _("That file is too large: the limit is %(size)s kB.") % {"size": MAX_FILE_BYTES // 1024}


def read_file(name: str, data: bytes) -> str:
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(file_too_large())
    if name.lower().endswith(".xlsx"):
        text = _read_workbook(data)
    elif name.lower().endswith((".csv", ".tsv", ".txt")):
        # threshold: any text is accepted, however unlike prose it is.
        decoded = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=1).best()
        text = None if decoded is None else str(decoded)
    else:
        text = None
    if text is None or "\0" in text:
        raise Refusal(_("That file cannot be read. Save it as .xlsx or .csv, without a password."))
    if not text.strip():
        raise Refusal(_("That file is empty. Of a workbook, only the sheet that was open is read."))
    return text


def _read_workbook(data: bytes) -> str | None:
    """The active sheet, with tabs between its cells. None if the file is not a workbook."""
    # Imported here because it is slow to import, and most processes never need it.
    import openpyxl

    try:
        if sum(each.file_size for each in ZipFile(BytesIO(data)).infolist()) > MAX_UNZIPPED_BYTES:
            raise Refusal(_("That workbook holds too much. Copy the list into a new one."))
        with closing(openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True)) as book:
            sheet = book.active
            # Some programs write a wrong size for the sheet.
            sheet.reset_dimensions()  # type: ignore[union-attr]
            # One more than each limit, so that the list is refused and not silently cut short.
            cells = sheet.iter_rows(max_col=MAX_COLUMNS + 1, values_only=True)  # type: ignore[union-attr]
            rows = list(islice(filter(any, cells), MAX_ROWS + 1))
    except Refusal:
        raise
    except Exception:
        # openpyxl has no exception of its own for a damaged file.
        return None
    width = max((n for row in rows for n, cell in enumerate(row, 1) if cell is not None), default=0)
    text = StringIO()
    csv.writer(text, "excel-tab").writerows(
        ["" if cell is None else str(cell)[:MAX_CELL_LENGTH] for cell in row[:width]]
        for row in rows
    )
    return text.getvalue()
