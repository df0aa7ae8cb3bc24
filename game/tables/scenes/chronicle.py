"""What a match's record leaves out: who really made each move, and what happened to the seats."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from game.rules import Claimed, Event, Played
from game.words.events import Narrator
from game.words.happenings import Proxy, wordings
from game.words.names import isolated

from ..models import Match
from ..people import NO_SEAT, Note, Sitter, Watcher
from ..table import notes_of, onlookers_of, proxies_of, watchers_of


@dataclass(frozen=True, slots=True)
class Chronicle:
    proxies: Mapping[int, Proxy] = field(default_factory=dict)
    people: frozenset[int] = frozenset()
    notes: Sequence[Note] = ()
    watchers: Sequence[Watcher] = ()

    @classmethod
    def of(cls, match: Match, sitters: Sequence[Sitter]) -> "Chronicle":
        people = frozenset(n for n, sitter in enumerate(sitters) if sitter.level is None)
        return cls(proxies_of(match), people, notes_of(match), watchers_of(onlookers_of(match)))

    def proxy_of(self, event: Event, ply: int) -> Proxy | None:
        """`ply` is the one that the event's move reached."""
        is_persons = isinstance(event, Played | Claimed) and event.seat in self.people
        return self.proxies.get(ply - 1) if is_persons else None

    def tell(self, narrator: Narrator, event: Event, ply: int) -> str:
        return narrator.tell(event, self.proxy_of(event, ply)).text

    def notes_at(self, narrator: Narrator, ply: int) -> list[str]:
        return [note_text(n, narrator, self.watchers) for n in self.notes if n.ply == ply]


def note_text(note: Note, narrator: Narrator, watchers: Sequence[Watcher], me: int = 0) -> str:
    """`me` is the viewer's id as an onlooker, if they have one."""
    if note.onlooker:
        name = next((each.name for each in watchers if each.id == note.onlooker), "")
        name, is_mine = isolated(name or _("Guest")), note.onlooker == me
    else:
        name, is_mine = narrator.names[note.seat], note.seat == narrator.viewer
    by = "" if note.by == NO_SEAT else narrator.names[note.by]
    mine, theirs = wordings(note.happening)
    return (mine if is_mine else theirs) % {"name": name, "by": by, "seconds": note.seconds}
