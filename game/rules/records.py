"""Records: the rules, seed and moves from which a match can be replayed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from .engine import play, start
from .errors import RulesError, gettext_noop, short_repr
from .events import Event
from .json_fields import JsonFields
from .ruleset import Ruleset
from .state import State

FORMAT = 1
MAX_MOVES = 10_000


@dataclass(frozen=True, slots=True)
class Record:
    """`dealer` deals the first hand.

    `replay` parses the moves one by one, so that the first bad move is the one reported.
    """

    rules: Ruleset
    seats: int
    dealer: int
    seed: str = field(repr=False)
    moves: tuple[str, ...] = ()


def replay(record: Record) -> Iterator[tuple[State, tuple[Event, ...]]]:
    """Yields the state and events after the first deal and after each move.

    Raises RulesError at the first bad move.
    """
    state, events = start(record.rules, record.seats, record.dealer, record.seed)
    yield state, events
    for number, move in enumerate(record.moves, 1):
        try:
            state, events = play(state, move)
        except RulesError as cause:
            raise RulesError(
                gettext_noop("Move %(number)s (%(move)s): %(cause)s"),
                number=number,
                move=short_repr(move),
                cause=cause,
            ) from cause
        yield state, events


def record_to_json(record: Record) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "rules": record.rules.options(),
        "seats": record.seats,
        "dealer": record.dealer,
        "seed": record.seed,
        "moves": list(record.moves),
    }


def record_from_json(data: object) -> Record:
    """Ignores unknown keys. The moves are checked later, by `replay`."""
    fields = JsonFields(data)
    fields.number("format", [FORMAT])
    seats = fields.seats()
    return Record(
        rules=fields.rules(),
        seats=seats,
        dealer=fields.number("dealer", range(seats)),
        seed=fields.read("seed", _parse_seed),
        moves=tuple(fields.items("moves", _move_text, range(MAX_MOVES + 1))),
    )


def _move_text(value: object) -> str:
    return value if isinstance(value, str) else short_repr(value)


def _parse_seed(value: object) -> str:
    seed = value.strip().lower() if isinstance(value, str) else ""
    if not re.fullmatch("[0-9a-f]{64}", seed):
        raise RulesError(gettext_noop("It must be 64 hexadecimal digits."))
    return seed
