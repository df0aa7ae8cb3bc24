"""What a match's record leaves out: who really made each move, and what happened to the seats."""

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
from ..table import load_notes, onlookers_of, proxies_of, watchers_of


@dataclass(frozen=True, slots=True)
class MatchLog:
    proxies: Mapping[int, StandInReason] = field(default_factory=dict)
    owners: Sequence[Occupant] = ()
    notes: Sequence[Note] = ()
    watchers: Sequence[WatcherState] = ()

    @classmethod
    def load(cls, match: Match, owners: Sequence[Occupant]) -> "MatchLog":
        return cls(proxies_of(match), owners, load_notes(match), watchers_of(onlookers_of(match)))

    def proxy_of(self, event: Event, ply: int) -> StandInReason | None:
        """`ply` is the one that the event's move reached."""
        proxy = self.proxies.get(ply - 1)
        if proxy and isinstance(event, Played | Claimed) and self.owners[event.seat].level is None:
            return proxy
        return None

    def narrator_at(self, narrator: Narrator, ply: int, reader: UUID | None) -> Narrator:
        """A seat that was left, and then taken over, speaks of whoever had it at that move."""
        names, viewer = list(narrator.names), narrator.viewer
        for note in (note for note in self.notes if note.happening is SeatEventType.TOOK_SEAT):
            taker = next((each for each in self.watchers if each.id == note.onlooker), None)
            if taker and taker.player == self.owners[note.seat].player:
                continue
            is_taken, is_reader = note.ply < ply, taker is not None and taker.player == reader
            if is_taken:
                names[note.seat] = isolate_bidi((taker and taker.name) or _("Guest"))
            if note.seat == narrator.viewer and is_taken != is_reader:
                viewer = None
        return Narrator(narrator.deck, tuple(names), viewer)

    def tell(self, narrator: Narrator, event: Event, ply: int) -> str:
        return narrator.tell(event, self.proxy_of(event, ply)).text

    def notes_at(self, narrator: Narrator, ply: int) -> list[str]:
        return [note_text(n, narrator, self.watchers) for n in self.notes if n.ply == ply]


def note_text(note: Note, narrator: Narrator, watchers: Sequence[WatcherState], me: int = 0) -> str:
    """`me` is the viewer's id as an onlooker, if they have one."""
    if note.onlooker:
        name = next((each.name for each in watchers if each.id == note.onlooker), "")
        name, is_mine = isolate_bidi(name or _("Guest")), note.onlooker == me
    else:
        name, is_mine = narrator.names[note.seat], note.seat == narrator.viewer
    by = "" if note.by == NO_SEAT else narrator.names[note.by]
    mine, theirs = get_seat_event_texts(note.happening)
    return (mine if is_mine else theirs) % {"name": name, "by": by, "seconds": note.seconds}
