"""The people at a table as one viewer sees them: their talk, their news and their requests."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from game.words.events import Narrator
from game.words.sayings import SAYINGS

from ..models import Answer, Status
from ..open_seats import needs_a_name, open_seats, standing_request
from ..participants import NO_SEAT, ChatMessage, WatcherState, get_player_tag
from ..table import Table
from .move_log import note_text

NEWS_KEPT = 3


class Said(NamedTuple):
    number: int
    seat: int
    tag: str
    name: str
    text: str
    is_mine: bool


class Request(NamedTuple):
    """For a seat. Without a name, the watcher says that they are its owner."""

    seat: int
    needs_a_name: bool
    onlooker: int = 0
    name: str = ""


@dataclass(frozen=True)
class Company:
    """It gives out nothing of the table's cards."""

    _table: Table
    _guest: UUID | None
    _narrator: Narrator

    @cached_property
    def me(self) -> WatcherState | None:
        return self._table.watcher(self._guest)

    @property
    def tags(self) -> list[str]:
        return [occupant.tag for occupant in self._table.occupants]

    @property
    def open_chat(self) -> bool:
        return self._table.open_chat

    @property
    def may_speak(self) -> bool:
        return self._narrator.viewer is not None or self._table.chats_as_watcher(self._guest)

    @property
    def has_left(self) -> bool:
        return any(s.left and s.player == self._guest for s in self._table.occupants if s.player)

    @cached_property
    def talk(self) -> list[Said]:
        return [self._said(remark) for remark in self._table.talk if self._hears(remark)]

    def _hears(self, remark: ChatMessage) -> bool:
        """What is typed stays with those who were there."""
        if remark.saying:
            return True
        if (seat := self._narrator.viewer) is not None:
            return remark.number > self._table.occupants[seat].since
        me = self.me
        is_in_chat = (
            me is not None and bool(me.name) and not me.removed and remark.number > me.since
        )
        return remark.is_open and is_in_chat

    def _said(self, remark: ChatMessage) -> Said:
        text, seat = remark.text or SAYINGS[remark.saying], remark.seat
        watcher = next((w for w in self._table.watchers if w.id == remark.onlooker), None)
        name = "" if seat == NO_SEAT else self._narrator.names[seat]
        if watcher:
            name, who = watcher.name or name or _("Guest"), watcher.player
            return Said(remark.number, seat, get_player_tag(who), name, text, who == self._guest)
        tag = self._table.occupants[seat].tag
        return Said(remark.number, seat, tag, name, text, seat == self._narrator.viewer)

    @property
    def speakers(self) -> dict[str, str]:
        """The others who have spoken, by their tags."""
        return {said.tag: said.name for said in self.talk if not said.is_mine}

    @property
    def news(self) -> list[tuple[int, str]]:
        """The latest notes. In a match, each stays until everyone has had a turn."""
        table, me = self._table, self.me.id if self.me else 0
        since = table.ply - len(table.occupants) if table.status == Status.PLAYING else -1
        narrator = self._narrator
        if self.has_left:
            seat = next(n for n, s in enumerate(table.occupants) if s.player == self._guest)
            narrator = Narrator(narrator.deck, narrator.names, seat)
        latest = (note for note in table.notes[-NEWS_KEPT:] if note.ply >= since)
        return [(note.number, note_text(note, narrator, table.watchers, me)) for note in latest]

    @cached_property
    def open_seats(self) -> list[Request]:
        seats = open_seats(self._table, self._guest)
        return [Request(number, needs_a_name(self._table.occupants[number])) for number in seats]

    @property
    def asks(self) -> int | None:
        """The seat that the viewer is asking for."""
        return standing_request(self._table, self.me) if self.me else None

    @property
    def to_decide(self) -> Request | None:
        """The oldest request that the viewer can answer."""
        table, own = self._table, self._narrator.viewer
        for each in table.watchers if own is not None else ():
            if (seat := standing_request(table, each)) is not None and seat != own:
                return Request(seat, bool(each.name), each.id, each.name)
        return None

    @property
    def missing(self) -> list[str]:
        """Those for whom a waiting room cannot start."""
        seats = zip(self._narrator.names, self._table.occupants, strict=True)
        return [name for name, occupant in seats if occupant.player and not occupant.is_ready]

    @property
    def answers(self) -> list[tuple[int, str]]:
        """Each person's to a rematch: "yes", "no", "gone" or, as yet, nothing."""
        return [
            (number, occupant.again or ("gone" if occupant.is_free or occupant.away_since else ""))
            for number, occupant in enumerate(self._table.occupants)
            if occupant.level is None
        ]

    @property
    def may_go_on(self) -> bool:
        """Without those who will not play again."""
        return (self._narrator.viewer, Answer.YES) in self.answers and self._table.lacks_someone
