"""Finds the records in a file as people save it, holding one record in memory at a time."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO

from .errors import RulesError, gettext_noop, short_repr
from .json_fields import parse_json

MAX_RECORD_CHARS = 1_000_000
MAX_DOWNLOAD_CHARS = 50_000_000
_PIECE_CHARS = 65_536

# `cut` matches, with any backslash that is left over, if the text ends inside the string.
_STRING_OR_BRACE = re.compile(r'"(?:[^"\\]|\\.)*+(?:"|(?P<cut>\\?)\Z)?|[{}]')
_MATCHES = re.compile(r'"matches"\s*:\s*\[')
# Around a record that was pasted from a chat.
_FENCE = re.compile(r"```\w*\s*")
_BETWEEN_RECORDS = " \t\n[],\ufeff\x1a\xa0\u200b"
_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def read_documents(file: IO[bytes]) -> Iterator[object | RulesError]:
    """Each JSON object in the file, or an error in its place, so that the reader can go on.

    The objects may be one to a line, pretty-printed or in an array, in UTF-8 or UTF-16. A player's
    data download stands for the records that it holds.
    """
    for found in read_objects(file):
        yield from records_in_download(found) or [found]


def records_in_download(found: object) -> list[object | RulesError]:
    """Uploads and then matches, the latest last. Empty for anything but a data download."""
    if not (isinstance(found, dict) and isinstance(found.get("matches"), list)) or "seed" in found:
        return []
    uploads = found["uploads"] if isinstance(found.get("uploads"), list) else []
    # A match that is not over has no record yet.
    played = (each.get("record") if isinstance(each, dict) else each for each in found["matches"])
    records = [*reversed(uploads), *(record for record in played if record is not None)]
    return records or [RulesError(gettext_noop("This data download holds no finished match."))]


def read_objects(file: IO[bytes]) -> Iterator[object | RulesError]:
    """As `read_documents`, but a data download is left whole."""
    found = False
    for line, text in _split(_pieces(file)):
        found = True
        try:
            yield _parse(text)
        except RulesError as cause:
            yield RulesError(
                gettext_noop("The record that starts on line %(line)s cannot be read. %(cause)s"),
                line=line,
                cause=cause,
            )
    if not found:
        yield RulesError(gettext_noop("The file holds no record."))


def _parse(text: str) -> object:
    limit = MAX_DOWNLOAD_CHARS if _MATCHES.search(text) else MAX_RECORD_CHARS
    try:
        if len(text) > limit:
            raise RulesError(gettext_noop("It is longer than %(limit)s characters."), limit=limit)
        return _object_in(text)
    except RulesError as cause:
        if (count := text.count('"seed"')) < 2:
            raise
        template = gettext_noop("%(cause)s It runs over %(count)s records or more, all unread.")
        raise RulesError(template, cause=cause, count=count) from None


def _object_in(text: str) -> object:
    if not text.startswith("{"):
        raise RulesError(
            gettext_noop("A JSON object was expected, not %(value)s."), value=short_repr(text)
        )
    # A file put wholly in upper case has TRUE and FALSE, which are not JSON.
    return parse_json(text.lower() if text.isupper() else text)


def _pieces(file: IO[bytes]) -> Iterator[str]:
    """Decoded lines, a long one in several pieces. Every line ends in a newline."""
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    head = buffered.peek(4)
    encoding = next((name for bom, name in _BOMS.items() if head.startswith(bom)), "utf-8-sig")
    # Names in a legacy encoding do no harm: everything that counts in a record is ASCII.
    text = io.TextIOWrapper(buffered, encoding, errors="replace")
    while piece := text.readline(_PIECE_CHARS):
        yield piece
    yield "\n"


def _opens_a_record(line: str, before: str) -> bool:
    """A brace at the margin does, unless it may be the value of the key just before it."""
    return not before.rstrip().endswith(":") or '"seed"' in line.lower()


def _tokens(pieces: Iterator[str]) -> Iterator[tuple[str, str]]:
    """All the text, as ("{" | "}" | "\\n" | "margin" | "", text). A brace in a string is text.

    "margin" only announces a line that begins with a brace, and gives that line's first piece.
    """
    carried, at_margin = "", True
    for piece in pieces:
        if at_margin and _FENCE.fullmatch(piece):
            piece = "\n"
        if at_margin and piece.startswith("{"):
            yield "margin", piece
        at_margin = piece.endswith("\n")
        # A string that the last piece cut is opened again, for the pattern's sake alone.
        text, start, carried = carried + piece.removesuffix("\n"), len(carried), ""
        for token in _STRING_OR_BRACE.finditer(text):
            if token[0] in "{}":
                yield "", text[start : token.start()]
                yield token[0], token[0]
                start = token.end()
            elif token["cut"] is not None and not at_margin:
                carried = f'"{token["cut"]}'
        yield "", text[start:]
        if at_margin:
            yield "\n", "\n"


def _split(pieces: Iterator[str]) -> Iterator[tuple[int, str]]:
    """Each outermost pair of braces, and each stretch of stray text, with its line number."""
    parts: list[str] = []
    size = depth = 0
    line = first = 1
    # Stray text takes the rest of its line with it, unless that line is a list of records.
    is_list = is_stray = False
    for kind, text in _tokens(pieces):
        if kind == "margin":
            if depth and _opens_a_record(text, "".join(parts[-3:])):
                # A record that was cut short must not swallow the ones after it.
                yield first, "".join(parts).rstrip()
                parts, size, depth = [], 0, 0
            continue
        if not depth and (kind == "\n" or (kind == "{" and not is_stray)):
            between = "".join(parts).strip()
            is_list = is_list or between.startswith("[")
            is_stray = bool(between.strip(_BETWEEN_RECORDS)) or (between, kind) == ("[]", "\n")
            if kind == "\n" or is_list or not is_stray:
                if is_stray:
                    yield line, between.strip(_BETWEEN_RECORDS) or between
                parts, size, first, is_stray = [], 0, line, False
        if size <= MAX_DOWNLOAD_CHARS and text:
            parts.append(text)
            size += len(text)
        if kind == "\n":
            line, is_list = line + 1, False
        elif kind == "{" and not is_stray:
            depth += 1
        elif kind == "}" and depth:
            depth -= 1
            if not depth:
                yield first, "".join(parts)
                parts, size, is_list = [], 0, True
    if depth:
        yield first, "".join(parts).rstrip()
