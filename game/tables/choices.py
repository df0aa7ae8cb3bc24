"""Reads what someone chose for a new match. Every field is optional, and a wrong one is named."""

import json
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from game.players.refusals import Refusal
from game.rules import OPTIONS, RulesError, Ruleset, parse_rules
from game.rules.sentences import sentence

from .rendering import number_in


def chosen_number(
    form: Mapping[str, Any], name: str, allowed: Collection[int], default: int
) -> int:
    if not str(form.get(name, "")).strip():
        return default
    number = number_in(form, name)
    if number is None or number not in allowed:
        raise _wrong(name, [str(value) for value in allowed])
    return number


def chosen_rules(form: Mapping[str, Any]) -> Ruleset:
    """The preset, with any option that the form sets beside it."""
    try:
        rules = parse_rules(str(form.get("rules", "")).strip() or "clasico")
    except RulesError as error:
        raise Refusal(sentence(error)) from None
    for option, values in OPTIONS.items():
        if text := str(form.get(option, "")).strip().lower():
            spellings: dict[str, Any] = {json.dumps(value): value for value in values}
            if text not in spellings:
                raise _wrong(option, list(spellings))
            rules = replace(rules, **{option: spellings[text]})
    return rules


def _wrong(name: str, allowed: list[str]) -> Refusal:
    message = _('"%(name)s" must be one of these: %(allowed)s.')
    return Refusal(message % {"name": name, "allowed": ", ".join(allowed)})
