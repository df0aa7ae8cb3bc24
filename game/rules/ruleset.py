"""The rule options and the three presets."""

import json
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Any

from .errors import RulesError, gettext_noop, short_repr

OPTIONS: Mapping[str, tuple[int, ...]] = MappingProxyType(
    {
        "two_card_additions": (False, True),
        "caida_y_limpia": (2, 4),
        "ronda": (0, 2, 4),
        "four_of_a_kind_wins": (False, True),
        "four_caidas_win": (False, True),
        "count_base": (0, 6),
        "count_stops_at": (30, 38, 40),
        "majority_under_20": (0, 2),
        "tie_at_20": (0, 2, 6),
        "tie_under_20": (0, 2),
        "falla": (0, 2),
        "chicas_to_win": (1, 2, 3),
        "by_eye": (False, True),
        "caida_en_ronda": (0, 4, 10),
        "zapatero_ends_match": (False, True),
    }
)


@dataclass(frozen=True, slots=True)
class Ruleset:
    """The rules of a match. The defaults are `clasico`, and stored records depend on them."""

    two_card_additions: bool = False
    caida_y_limpia: int = 4
    ronda: int = 4
    four_of_a_kind_wins: bool = True
    four_caidas_win: bool = False
    count_base: int = 6
    count_stops_at: int = 40
    majority_under_20: int = 2
    tie_at_20: int = 6
    tie_under_20: int = 2
    falla: int = 0
    chicas_to_win: int = 1
    by_eye: bool = False
    caida_en_ronda: int = 0
    zapatero_ends_match: bool = False

    def __post_init__(self) -> None:
        for name, allowed in OPTIONS.items():
            value = getattr(self, name)
            # The type is checked too, because False == 0 and 2.0 == 2.
            if type(value) is not type(allowed[0]) or value not in allowed:
                raise RulesError(
                    gettext_noop("The option %(name)s must be one of %(allowed)s, not %(value)s."),
                    name=name,
                    allowed=", ".join(map(json.dumps, allowed)),
                    value=short_repr(value),
                )

    def options(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in OPTIONS}

    @property
    def preset(self) -> str | None:
        """The name of the preset with exactly these options, if there is one."""
        return next((name for name, rules in PRESETS.items() if rules == self), None)


CLASICO = Ruleset()
PRESETS: Mapping[str, Ruleset] = MappingProxyType(
    {
        "clasico": CLASICO,
        "sencillo": replace(CLASICO, count_base=0, count_stops_at=38, tie_at_20=0, tie_under_20=0),
        "quito": Ruleset(
            two_card_additions=True,
            caida_y_limpia=2,
            ronda=2,
            four_caidas_win=True,
            count_stops_at=30,
            majority_under_20=0,
            tie_at_20=2,
            falla=2,
            chicas_to_win=2,
        ),
    }
)


def normalize_name(name: str) -> str:
    """Removes case, accents and outer spaces: "Clásico " becomes "clasico"."""
    letters = unicodedata.normalize("NFKD", name.strip().casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def coerce_value(value: object) -> Any:
    """Converts a value from a form or a spreadsheet: "4" and 4.0 become 4, "true" True."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) and re.fullmatch("true|false|0|[1-9][0-9]?", normalize_name(value)):
        return json.loads(normalize_name(value))
    return value


def parse_rules(value: object) -> Ruleset:
    """Parses a preset's name, or a dict of options. A missing option has its `clasico` value."""
    if isinstance(value, str) and normalize_name(value) in PRESETS:
        return PRESETS[normalize_name(value)]
    if not isinstance(value, dict):
        raise RulesError(
            gettext_noop("The rules must be %(presets)s or an object of options, not %(value)s."),
            presets=", ".join(PRESETS),
            value=short_repr(value),
        )
    options = {normalize_name(str(name)): coerce_value(option) for name, option in value.items()}
    for name in options:
        if name not in OPTIONS:
            raise RulesError(
                gettext_noop("There is no option called %(name)s."), name=short_repr(name)
            )
    return Ruleset(**options)
