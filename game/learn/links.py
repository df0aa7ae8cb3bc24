"""Builds short URLs that contain rules or a position."""

import json
from collections.abc import Mapping
from urllib.parse import urlencode

from game.rules import PRESETS, Ruleset
from game.web.links import url


def rules_query(rules: Ruleset) -> dict[str, str]:
    """Returns RulesForm data for these rules: the nearest preset, and the options that differ."""

    def beside(preset: str) -> dict[str, str]:
        usual = PRESETS[preset].options()
        options = rules.options().items()
        return {"rules": preset} | {n: json.dumps(v) for n, v in options if v != usual[n]}

    return min(map(beside, PRESETS), key=len)


def link_to(page: str, query: Mapping[str, str]) -> str:
    return f"{url(page)}?{urlencode(query)}"
