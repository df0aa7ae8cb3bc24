"""Reads the records in a file, without loading the whole file into memory."""

import json
import re
import string
from collections.abc import Iterator
from typing import IO, Any, TypeGuard

import webencodings

from .errors import RulesError, gettext_noop, short_repr
from .json_fields import to_rules_error

MAX_RECORD_CHARS = 1_000_000
MAX_DOWNLOAD_CHARS = 50_000_000
_CHUNK_BYTES = 65_536
# Enough characters to recognize any JSON token or pattern below.
_LOOKAHEAD = 100

# Allowed between records: spaces, array punctuation, invisible marks and Markdown code fences.
_SEPARATOR = re.compile(r"(?:[\s,\]\ufeff\u200b\x1a]|\[(?!\])|`+(?:json\w*)?)*+", re.IGNORECASE)
# Reading resumes here after a broken record: at an object that is not the value of a key.
_NEXT_RECORD = re.compile(r'(?<=\n)\{|(?<!:)(?<!: )\{\s*"')
_NEXT_LINE_OR_RECORD = re.compile(r'[\r\n]|\{\s*"')
# Unlike str.lower(), this never changes the length of a text.
_TO_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
# Python switches threads only in Python code. Without a hook, a long file would stop all others.
_DECODER = json.JSONDecoder(object_hook=lambda fields: fields)


def read_records(file: IO[bytes]) -> Iterator[object | RulesError]:
    """Like `read_objects`, but yields the records of a player's data download one by one."""
    for item in read_objects(file):
        yield from records_in_download(item) or [item]


def read_objects(file: IO[bytes]) -> Iterator[object | RulesError]:
    """Yields each top-level JSON object, or a RulesError in its place if it is broken.

    The objects may be one per line, pretty-printed or in an array.
    """
    reader, is_empty = _ObjectReader(file), True
    while reader.skip_separators():
        is_empty, line = False, reader.line
        try:
            yield reader.read_object()
        except RulesError as cause:
            template = gettext_noop(
                "The record that starts on line %(line)s cannot be read. %(cause)s"
            )
            yield RulesError(template, line=line, cause=cause)
    if is_empty:
        yield RulesError(gettext_noop("The file holds no record."))


def records_in_download(data: object) -> list[object | RulesError]:
    """Returns a data download's uploads and then its matches, oldest first; otherwise []."""
    if not _is_download(data):
        return []
    uploads = data["uploads"] if isinstance(data.get("uploads"), list) else []
    # An unfinished match has no record.
    played = (each.get("record") if isinstance(each, dict) else each for each in data["matches"])
    records = [*reversed(uploads), *(record for record in played if record is not None)]
    return records or [RulesError(gettext_noop("This data download holds no finished match."))]


def _is_download(data: object) -> TypeGuard[dict[str, Any]]:
    return isinstance(data, dict) and isinstance(data.get("matches"), list) and "seed" not in data


class _ObjectReader:
    """Feeds a file to json's decoder. `text` is the part that is loaded but not yet parsed."""

    def __init__(self, file: IO[bytes]) -> None:
        # Invalid bytes are replaced. That is harmless: only names may be other than ASCII.
        chunks = iter(lambda: file.read(_CHUNK_BYTES), b"")
        self.chunks = webencodings.iter_decode(chunks, "utf-8")[0]
        self.text, self.line = "", 1

    def skip_separators(self) -> bool:
        """Moves to the next item. Returns False at the end of the file."""
        while True:
            if len(self.text) < _LOOKAHEAD and self._load():
                continue
            if not (separator := _SEPARATOR.match(self.text)) or not separator.end():
                return bool(self.text)
            self._consume(separator.end())

    def read_object(self) -> object:
        """Parses the next item. If it raises RulesError, it has moved past the broken part."""
        if not self.text.startswith("{"):
            value = short_repr(self.text[:_LOOKAHEAD].splitlines()[0])
            self._skip_to(_NEXT_LINE_OR_RECORD, 1)
            raise RulesError(
                gettext_noop("A JSON object was expected, not %(value)s."), value=value
            )
        try:
            data, end = self._decode()
        except (ValueError, RecursionError) as error:
            stop = max(getattr(error, "pos", 1), 1)
            # A line that was cut short may have absorbed the records on the next lines.
            next_line = self.text.find("\n{", 0, stop)
            self._skip_to(_NEXT_RECORD, next_line if next_line > 0 else stop)
            if stop > MAX_DOWNLOAD_CHARS:
                raise _too_long(MAX_DOWNLOAD_CHARS) from None
            raise to_rules_error(error) from None
        self._consume(end)
        if end > (limit := MAX_DOWNLOAD_CHARS if _is_download(data) else MAX_RECORD_CHARS):
            raise _too_long(limit)
        return data

    def _decode(self) -> tuple[object, int]:
        # A file that was converted to upper case has TRUE and FALSE, which are not JSON.
        is_upper = self.text[:_LOOKAHEAD].isupper()
        while True:
            text = self.text.translate(_TO_LOWER) if is_upper else self.text
            try:
                # With the newline, an unfinished string fails at the end of the text too.
                return _DECODER.raw_decode(text + "\n")
            except json.JSONDecodeError as error:
                may_continue = len(text) - _LOOKAHEAD < error.pos <= MAX_DOWNLOAD_CHARS
                if not (may_continue and self._load()):
                    raise

    def _skip_to(self, pattern: re.Pattern[str], start: int) -> None:
        while not (match := pattern.search(self.text, start)):
            if len(self.text) > start + 2 * _LOOKAHEAD:
                # Keep the end of the text, where a match may have begun.
                self._consume(len(self.text) - 2 * _LOOKAHEAD)
                start = _LOOKAHEAD
            if not self._load():
                break
        self._consume(match.start() if match else len(self.text))

    def _load(self) -> bool:
        """Doubles the loaded text, so a long object is parsed few times. False at the end."""
        parts, size = [self.text], 0
        for chunk in self.chunks:
            parts.append(chunk)
            size += len(chunk)
            if size >= min(len(self.text), MAX_DOWNLOAD_CHARS // 10):
                break
        self.text = "".join(parts)
        return size > 0

    def _consume(self, count: int) -> None:
        self.line += self.text.count("\n", 0, count)
        self.text = self.text[count:]


def _too_long(limit: int) -> RulesError:
    return RulesError(gettext_noop("It is longer than %(limit)s characters."), limit=limit)
