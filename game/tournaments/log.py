"""The public log, in sentences."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

import msgspec
from django.utils.translation import gettext, gettext_noop

from game.words.names import isolate_bidi

from .competition.outcomes import Result
from .labels import result_sentence
from .models import Change, Happening
from .overview import Overview

_SENTENCES = {
    Happening.DRAWN: gettext_noop("The draw was made at random."),
    Happening.DRAWN_IN_ORDER: gettext_noop("The draw was made in the order of the list."),
    Happening.UNDRAWN: gettext_noop("The draw was taken back."),
    Happening.REPORTED: gettext_noop("Game %(game)s was reported, to be confirmed. %(result)s"),
    Happening.RECORDED: gettext_noop("Game %(game)s. %(result)s"),
    Happening.CONFIRMED: gettext_noop("Game %(game)s was confirmed. %(result)s"),
    Happening.PLAYED_ONLINE: gettext_noop("Game %(game)s was played online. %(result)s"),
    Happening.CORRECTED: gettext_noop("Game %(game)s was corrected. %(result)s It was: %(before)s"),
    Happening.REOPENED: gettext_noop("Game %(game)s is to be played again. It was: %(before)s"),
    Happening.UNDONE: gettext_noop(
        "Game %(game)s was undone by a change to an earlier one. It was: %(before)s"
    ),
    Happening.CALLED_OFF: gettext_noop("Game %(game)s was called off before its end."),
    Happening.NOT_COUNTED: gettext_noop(
        "A table of game %(game)s finished online, but no longer counted."
    ),
    Happening.HELD: gettext_noop(
        "A bot won game %(game)s for a side that was absent, so it awaits a decision."
    ),
    Happening.WITHDREW: gettext_noop("Withdrawn: %(entrant)s."),
    Happening.CAME_BACK: gettext_noop("Back in the tournament: %(entrant)s."),
    Happening.REPLACED: gettext_noop("A player was replaced in %(entrant)s."),
    Happening.RENAMED: gettext_noop("An entrant is now called %(entrant)s."),
    Happening.ORGANISER_JOINED: gettext_noop("Another organiser joined."),
}
_BY_NOBODY = (Happening.PLAYED_ONLINE, Happening.NOT_COUNTED, Happening.HELD)


class Line(NamedTuple):
    at: datetime
    text: str
    by: str


def lines_of(overview: Overview, changes: Iterable[Change]) -> list[Line]:
    def told(result: Any) -> str:
        return result_sentence(overview, msgspec.convert(result, Result)) if result else ""

    def line(change: Change) -> Line:
        text = gettext(_SENTENCES[Happening(change.what)]) % {
            "game": change.game,
            "entrant": isolate_bidi(overview.name(change.entrant)) if change.entrant else "",
            "result": told(change.result),
            "before": told(change.before),
        }
        by = overview.name(change.by) if change.by else gettext("Organiser")
        return Line(change.at, text, "" if change.what in _BY_NOBODY else by)

    return list(map(line, changes))
