"""A tournament's state as JSON, and its results as CSV."""

import csv
import re
from io import StringIO
from typing import Any

from django.utils.translation import gettext as _

from . import labels
from .overview import Overview

# A spreadsheet that expects the other separator ignores the quotes around a name, and starts a new
# cell at each separator inside it. So a formula could begin there, as well as at the name's start.
_FORMULA_START = re.compile(r"""(?:^|(?<=[,;]))(?=[\s"]*[=+\-@＝＋－＠])""")
_NUMBER_OR_DATE = re.compile(r"[\d\s.,:/%$-]+")


def to_json(overview: Overview) -> dict[str, Any]:
    games = overview.ledger.games if overview.ledger else ()
    return {
        "title": overview.tournament.title,
        "format": overview.tournament.format,
        "status": overview.status,
        "champion": overview.ledger.champion if overview.ledger else None,
        "entrants": [{"id": number, "name": overview.name(number)} for number in overview.entrants],
        "games": [
            {
                "id": game.number,
                "round": game.fixture.round,
                "stage": game.fixture.stage,
                "group": game.fixture.group,
                "entrants": game.entrants,
                "winner": game.winner,
                "scores": [chica.scores for chica in game.outcome.chicas] if game.outcome else [],
            }
            for game in games
        ],
    }


def to_csv(overview: Overview, delimiter: str) -> bytes:
    """Begins with a byte-order mark, because Excel misreads accents without one."""
    text = StringIO()
    writer = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    sides = [
        f"{title} {side}" for title in (_("Entrant"), _("Points"), _("Chicas")) for side in "12"
    ]
    writer.writerow([_("Game"), _("Stage"), *sides, _("Winner"), _("Score")])
    for game in overview.ledger.games if overview.ledger else ():
        assert overview.ledger
        names = [_as_text(name) for name in labels.side_names(overview, game)]
        ending: list[object] = [""] * 6
        if outcome := game.outcome:
            # A score has an en dash, so a spreadsheet does not read it as a date.
            ending = [
                *(outcome.points if outcome.was_played else ("", "")),
                *outcome.won,
                "" if outcome.winner is None else names[outcome.winner],
                labels.format_score(outcome),
            ]
        stage = labels.stage_name(overview.ledger.plan, game.fixture)
        writer.writerow([game.number, stage, *names, *ending])
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """An apostrophe makes a spreadsheet keep a cell as text."""
    name = _FORMULA_START.sub("'", name)
    return f"'{name}" if _NUMBER_OR_DATE.fullmatch(name) else name
