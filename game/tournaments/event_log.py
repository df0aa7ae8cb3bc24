"""Turns a tournament's events into the sentences of its public log."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

import msgspec
from django.utils.translation import gettext, gettext_noop

from game.words.names import isolate_bidi

from .competition.outcomes import LedgerResult
from .competition.standings import TieBreak
from .labels import describe_round_length, describe_tie_break, result_sentence
from .models import EventType, TournamentEvent
from .overview import Overview

_SENTENCES = {
    EventType.DRAWN: gettext_noop("The draw was made at random."),
    EventType.DRAWN_IN_ORDER: gettext_noop("The draw was made in the order of the list."),
    EventType.UNDRAWN: gettext_noop("The draw was taken back."),
    EventType.REPORTED: gettext_noop("Game %(game)s was reported, to be confirmed. %(result)s"),
    EventType.RECORDED: gettext_noop("Game %(game)s. %(result)s"),
    EventType.CONFIRMED: gettext_noop("Game %(game)s was confirmed. %(result)s"),
    EventType.PLAYED_ONLINE: gettext_noop("Game %(game)s was played online. %(result)s"),
    EventType.CORRECTED: gettext_noop("Game %(game)s was corrected. %(result)s It was: %(before)s"),
    EventType.REOPENED: gettext_noop("Game %(game)s is to be played again. It was: %(before)s"),
    EventType.UNDONE: gettext_noop(
        "Game %(game)s was undone by a change to an earlier one. It was: %(before)s"
    ),
    EventType.CALLED_OFF: gettext_noop("Game %(game)s was called off before its end."),
    EventType.NOT_COUNTED: gettext_noop(
        "A table of game %(game)s finished online, but no longer counted."
    ),
    EventType.HELD: gettext_noop(
        "A bot won game %(game)s for a side that was absent, so it awaits a decision."
    ),
    EventType.WITHDREW: gettext_noop("Withdrawn: %(entrant)s."),
    EventType.CAME_BACK: gettext_noop("Back in the tournament: %(entrant)s."),
    EventType.REPLACED: gettext_noop("A player was replaced in %(entrant)s."),
    EventType.RENAMED: gettext_noop("An entrant is now called %(entrant)s."),
    EventType.ORGANISER_JOINED: gettext_noop("Another organiser joined."),
    EventType.ORGANISER_REMOVED: gettext_noop("An organiser was removed."),
    EventType.REPORT_DISCARDED: gettext_noop(
        "A score reported for game %(game)s was discarded. It was: %(before)s"
    ),
    EventType.RESEEDED: gettext_noop("The seeds were changed. %(details)s"),
    EventType.LATECOMER: gettext_noop("Added after the draw: %(entrant)s."),
    EventType.TIE_SETTLED: gettext_noop("A tie was settled. %(details)s"),
    EventType.ROUND_LENGTH: gettext_noop("The length of a round was changed. %(details)s"),
}
_AUTOMATIC_EVENTS = (EventType.PLAYED_ONLINE, EventType.NOT_COUNTED, EventType.HELD)


class LogLine(NamedTuple):
    at: datetime
    text: str
    by: str


def describe_events(overview: Overview, events: Iterable[TournamentEvent]) -> list[LogLine]:
    def describe_result(result: Any) -> str:
        return result_sentence(overview, msgspec.convert(result, LedgerResult)) if result else ""

    def describe(event: TournamentEvent) -> LogLine:
        text = gettext(_SENTENCES[EventType(event.what)]) % {
            "game": event.game,
            "entrant": isolate_bidi(overview.name(event.entrant)) if event.entrant else "",
            "result": describe_result(event.result),
            "before": describe_result(event.before),
            "details": _describe_details(overview, event),
        }
        by = overview.name(event.by) if event.by else gettext("Organiser")
        return LogLine(event.at, text, "" if event.what in _AUTOMATIC_EVENTS else by)

    return list(map(describe, events))


def _describe_details(overview: Overview, event: TournamentEvent) -> str:
    details = event.details
    if event.what == EventType.RESEEDED:
        return (
            ", ".join(f"{seed}: {isolate_bidi(overview.name(n))}" for n, seed in details["seeds"])
            + "."
        )
    if event.what == EventType.TIE_SETTLED:
        return describe_tie_break(overview, TieBreak(details["criterion"], details["entrants"]))
    if event.what == EventType.ROUND_LENGTH:
        return describe_round_length(details["round"], details["chicas"])
    return ""
