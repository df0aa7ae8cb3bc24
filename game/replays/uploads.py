"""Validates and cleans the records of an uploaded file."""

from collections import deque
from collections.abc import Container
from dataclasses import replace
from io import BytesIO
from itertools import islice
from typing import Any

from django.utils.translation import gettext_noop

from game.bots.levels import LEVELS
from game.players.names import MAX_NAME
from game.rules import RulesError, parse_move_or_claim, record_from_json, record_to_json, replay
from game.rules.record_files import read_objects, records_in_download
from game.rules.ruleset import coerce_value
from game.web.forms import plain_text

from .models import MAX_UPLOADS

# The replay page lists every move, so their number is limited. Five long chicas need under 1,000.
MAX_MOVES = 2000


def parse_upload(content: bytes) -> tuple[list[dict[str, Any]], int]:
    """Returns a file's cleaned records, and how many older ones of a data download were skipped.

    Raises RulesError at the first record that cannot be replayed.
    """
    found, skipped = list(islice(read_objects(BytesIO(content)), MAX_UPLOADS + 1)), 0
    if len(found) == 1 and (downloaded := records_in_download(found[0])):
        found, skipped = downloaded[-MAX_UPLOADS:], len(downloaded[:-MAX_UPLOADS])
    documents = []
    for number, data in enumerate(found[:MAX_UPLOADS], 1):
        if isinstance(data, RulesError):
            raise data
        try:
            documents.append(_clean_record(data))
        except RulesError as cause:
            if len(found) == 1:
                raise
            template = gettext_noop("Record %(number)s: %(cause)s")
            raise RulesError(template, number=number, cause=cause) from cause
    if len(found) > MAX_UPLOADS:
        template = gettext_noop("That is too many records: a file can hold up to %(limit)s.")
        raise RulesError(template, limit=MAX_UPLOADS)
    return documents, skipped


def _clean_record(data: Any) -> dict[str, Any]:
    record = record_from_json(data)
    if len(record.moves) > MAX_MOVES:
        template = gettext_noop("That record is too long: it can have up to %(limit)s moves.")
        raise RulesError(template, limit=MAX_MOVES)
    # Replaying raises RulesError at the first illegal move.
    deque(replay(record), maxlen=0)
    moves = tuple(str(parse_move_or_claim(move)) for move in record.moves)
    # These fields are optional, so invalid values are dropped without an error.
    names, levels = (_by_seat(data.get(key), record.seats) for key in ("names", "levels"))
    return record_to_json(replace(record, moves=moves)) | {
        "names": [plain_text(name)[:MAX_NAME] if isinstance(name, str) else "" for name in names],
        "levels": [_one_of(level, LEVELS) for level in levels],
        "resigned": _one_of(data.get("resigned"), range(record.seats)),
    }


def _by_seat(value: object, seats: int) -> list[object]:
    return value if isinstance(value, list) and len(value) == seats else [None] * seats


def _one_of(value: object, allowed: Container[int]) -> int | None:
    number = coerce_value(value)
    return number if type(number) is int and number in allowed else None
