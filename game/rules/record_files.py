"""Finds the records in a file as people save it, holding one record in memory at a time."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO

from .errors import RulesError, gettext_noop, quoted
from .fields import parse_json

MAX_RECORD_CHARS = 1_000_000

_STRING_OR_BRACE = re.compile(r'"(?:[^"\\]|\\.)*+"?|[{}]')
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

    The objects may be one to a line, pretty-printed or in an array, in UTF-8 or UTF-16.
    """
    found = False
    for line, text in _split(_lines(file)):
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
    if len(text) > MAX_RECORD_CHARS:
        raise RulesError(
            gettext_noop("It is longer than %(limit)s characters."), limit=MAX_RECORD_CHARS
        )
    if not text.startswith("{"):
        raise RulesError(
            gettext_noop("A JSON object was expected, not %(value)s."), value=quoted(text)
        )
    # A file put wholly in upper case has TRUE and FALSE, which are not JSON.
    return parse_json(text.lower() if text.isupper() else text)


def _lines(file: IO[bytes]) -> Iterator[str]:
    """Decoded lines. Of an overlong one, only enough to tell that it is."""
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    head = buffered.peek(4)
    encoding = next((name for bom, name in _BOMS.items() if head.startswith(bom)), "utf-8-sig")
    # Names in a legacy encoding do no harm: everything that counts in a record is ASCII.
    text = io.TextIOWrapper(buffered, encoding, errors="replace")
    while line := text.readline(MAX_RECORD_CHARS + 2):
        yield line
        while line and not line.endswith("\n"):
            line = text.readline(MAX_RECORD_CHARS)


def _opens_a_record(line: str, pending: str) -> bool:
    """A brace at the margin does, unless it may be the value of the key just before it."""
    return not pending.rstrip().endswith(":") or '"seed"' in line.lower()


def _split(lines: Iterator[str]) -> Iterator[tuple[int, str]]:
    """Each outermost pair of braces, and each line of stray text, with its line number."""
    pending, depth, first = "", 0, 0
    for number, line in enumerate(lines, 1):
        if depth and line.startswith("{") and _opens_a_record(line, pending):
            # A record that was cut short must not swallow the ones after it.
            yield first, pending
            pending, depth = "", 0
        if not depth and _FENCE.fullmatch(line):
            continue
        start = 0
        for token in _STRING_OR_BRACE.finditer(line):
            if token[0] == "{":
                if not depth:
                    if line[start : token.start()].strip(_BETWEEN_RECORDS):
                        break
                    start, first = token.start(), number
                depth += 1
            elif token[0] == "}" and depth:
                depth -= 1
                if not depth:
                    yield first, pending + line[start : token.end()]
                    pending, start = "", token.end()
        if depth:
            if len(pending) <= MAX_RECORD_CHARS:
                pending += line[start:]
        elif line[start:].strip(_BETWEEN_RECORDS) or line.strip() == "[]":
            yield number, line[start:].strip()
    if depth:
        yield first, pending
