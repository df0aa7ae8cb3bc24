"""Validates untrusted JSON. Each error names the field that is wrong."""

import json
from collections.abc import Callable, Sequence
from typing import TypeVar

from .cards import Card
from .dealing import SEAT_COUNTS
from .errors import RulesError, gettext_noop, short_repr
from .notation import check_distinct, parse_card
from .ruleset import Ruleset, coerce_value, parse_rules

T = TypeVar("T")


def parse_json(data: bytes) -> object:
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        raise to_rules_error(error) from None


def to_rules_error(error: Exception) -> RulesError:
    """Converts an exception of the json module into one with a translatable message."""
    if not isinstance(error, json.JSONDecodeError):
        return RulesError(gettext_noop("This is not JSON text that can be read."))
    template = gettext_noop(
        "This is not valid JSON: it breaks at line %(line)s, column %(column)s."
    )
    return RulesError(template, line=error.lineno, column=error.colno)


def parse_int(value: object, allowed: Sequence[int]) -> int:
    value = coerce_value(value)
    if type(value) is not int or value not in allowed:
        shown = f"{allowed[0]}–{allowed[-1]}" if len(allowed) > 4 else ", ".join(map(str, allowed))
        raise RulesError(
            gettext_noop("It must be a whole number (%(allowed)s), not %(value)s."),
            allowed=shown,
            value=short_repr(value),
        )
    return value


def parse_list(value: object, item: Callable[[object], T], sizes: range) -> list[T]:
    if not isinstance(value, list) or len(value) not in sizes:
        raise RulesError(
            gettext_noop("It must be a list of %(least)s to %(most)s items."),
            least=sizes[0],
            most=sizes[-1],
        )
    return [item(each) for each in value]


class JsonFields:
    """A JSON object with case-insensitive keys. A null value counts as a missing key."""

    def __init__(self, data: object) -> None:
        if not isinstance(data, dict):
            raise RulesError(
                gettext_noop("A JSON object was expected, not %(value)s."), value=short_repr(data)
            )
        self._data = {str(k).strip().lower(): v for k, v in data.items() if v is not None}

    def __contains__(self, name: str) -> bool:
        return name in self._data

    def read(self, name: str, parse: Callable[[object], T]) -> T:
        if name not in self:
            raise RulesError(gettext_noop('"%(name)s" is missing.'), name=name)
        try:
            return parse(self._data[name])
        except RulesError as cause:
            raise RulesError(
                gettext_noop('"%(name)s" is wrong. %(cause)s'), name=name, cause=cause
            ) from None

    def number(self, name: str, allowed: Sequence[int]) -> int:
        return self.read(name, lambda value: parse_int(value, allowed))

    def numbers(self, name: str, allowed: range, sizes: range) -> list[int]:
        return self.items(name, lambda value: parse_int(value, allowed), sizes)

    def items(self, name: str, parse: Callable[[object], T], sizes: range) -> list[T]:
        return self.read(name, lambda value: parse_list(value, parse, sizes))

    def cards(self, name: str, sizes: range) -> list[Card]:
        return self.read(name, lambda value: check_distinct(parse_list(value, parse_card, sizes)))

    def seats(self) -> int:
        return self.number("seats", SEAT_COUNTS)

    def rules(self) -> Ruleset:
        return self.read("rules", parse_rules) if "rules" in self else Ruleset()
