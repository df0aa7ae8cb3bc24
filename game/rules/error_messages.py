"""Translates a RulesError into the active language."""

from collections.abc import Callable

from django.utils.translation import gettext

from .errors import RulesError


def translate_error(error: RulesError, rank_name: Callable[[str], str] = str) -> str:
    """`rank_name` turns a rank's letter into its name in the reader's deck."""
    values = {
        name: translate_error(value, rank_name) if isinstance(value, RulesError) else value
        for name, value in error.values.items()
    }
    if "rank" in values:
        values["rank"] = rank_name(str(values["rank"]))
    return gettext(error.template) % values
