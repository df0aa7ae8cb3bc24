"""Adds to a match's record who really made each move, and the events of its seats."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from uuid import UUID

from django.utils.translation import gettext as _

from game.rules import Claimed, Event, Played
from game.words.events import Narrator
from game.words.names import isolate_bidi
from game.words.seat_events import SeatEventType, StandInReason, get_seat_event_texts

from ..models import Match
from ..participants import NO_SEAT, Note, Occupant, WatcherState
from ..table import load_notes, load_stand_in_reasons


@dataclass(frozen=True, slots=True)
class MatchLog:
    stand_in_reasons: Mapping[int, StandInReason] = field(default_factory=dict)
    owners: Sequence[Occupant] = ()
    notes: Sequence[Note] = ()
    watchers: Sequence[WatcherState] = ()

    @classmethod
    def load(cls, match: Match, owners: Sequence[Occupant]) -> "MatchLog":
        watchers = [WatcherState.from_watcher(row) for row in match.get_watchers()]
        return cls(load_stand_in_reasons(match), owners, load_notes(match), watchers)

    def get_stand_in_reason(self, event: Event, ply: int) -> StandInReason | None:
        """`ply` is the match's ply after the event's move."""
        reason = self.stand_in_reasons.get(ply - 1)
        if reason and isinstance(event, Played | Claimed) and self.owners[event.seat].level is None:
            return reason
        return None

    def get_narrator(self, narrator: Narrator, ply: int, reader: UUID | None) -> Narrator:
        """A narrator that names whoever had each seat at that ply, if a seat was taken over."""
        names, viewer = list(narrator.names), narrator.viewer
        for note in (note for note in self.notes if note.type is SeatEventType.TOOK_SEAT):
            taker = next((each for each in self.watchers if each.id == note.watcher_id), None)
            if taker and taker.player == self.owners[note.seat].player:
                continue
            is_taken, is_reader = note.ply < ply, taker is not None and taker.player == reader
            if is_taken:
                names[note.seat] = isolate_bidi((taker and taker.name) or _("Guest"))
            if note.seat == narrator.viewer and is_taken != is_reader:
                viewer = None
        return Narrator(narrator.deck, tuple(names), viewer)

    def tell(self, narrator: Narrator, event: Event, ply: int) -> str:
        return narrator.tell(event, self.get_stand_in_reason(event, ply)).text

    def describe_notes(self, narrator: Narrator, ply: int) -> list[str]:
        return [describe_note(n, narrator, self.watchers) for n in self.notes if n.ply == ply]


def describe_note(
    note: Note, narrator: Narrator, watchers: Sequence[WatcherState], viewer_watcher_id: int = 0
) -> str:
    if note.watcher_id:
        name = next((each.name for each in watchers if each.id == note.watcher_id), "")
        name, is_mine = isolate_bidi(name or _("Guest")), note.watcher_id == viewer_watcher_id
    else:
        name, is_mine = narrator.names[note.seat], note.seat == narrator.viewer
    by = "" if note.by == NO_SEAT else narrator.names[note.by]
    mine, theirs = get_seat_event_texts(note.type)
    return (mine if is_mine else theirs) % {"name": name, "by": by, "seconds": note.seconds}
