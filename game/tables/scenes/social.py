"""The chat, news, seat requests and rematch answers of a table, for one viewer."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from game.words.events import Narrator
from game.words.sayings import SAYINGS

from ..models import Answer, Status
from ..open_seats import get_pending_request, is_vacant, open_seats
from ..participants import NO_SEAT, ChatMessage, WatcherState, get_player_tag
from ..table import Table
from .move_log import describe_note

MAX_NEWS = 3


class ChatLine(NamedTuple):
    number: int
    seat: int
    tag: str
    name: str
    text: str
    is_mine: bool


class SeatRequest(NamedTuple):
    """A seat that is not vacant is asked for by someone who claims to be its owner."""

    seat: int
    is_vacant: bool
    watcher_id: int = 0
    name: str = ""


@dataclass(frozen=True)
class SocialPanel:
    """Gives templates the table's social state, and none of its cards."""

    _table: Table
    _player_id: UUID | None
    _narrator: Narrator

    @cached_property
    def me(self) -> WatcherState | None:
        return self._table.get_watcher(self._player_id)

    @property
    def tags(self) -> list[str]:
        return [occupant.tag for occupant in self._table.occupants]

    @property
    def open_chat(self) -> bool:
        return self._table.open_chat

    @property
    def may_speak(self) -> bool:
        return self._narrator.viewer is not None or self._table.can_watcher_chat(self._player_id)

    @property
    def is_borrowing(self) -> bool:
        return any(s.owner and s.player == self._player_id for s in self._table.occupants)

    @property
    def has_left(self) -> bool:
        return any(
            s.left and s.player == self._player_id for s in self._table.occupants if s.player
        )

    @cached_property
    def talk(self) -> list[ChatLine]:
        return [
            self._build_line(message) for message in self._table.talk if self._can_read(message)
        ]

    def _can_read(self, message: ChatMessage) -> bool:
        """Sayings are public. Typed text is only for those who were there when it was sent."""
        if message.saying:
            return True
        if (seat := self._narrator.viewer) is not None:
            return message.number > self._table.occupants[seat].since
        me = self.me
        is_in_chat = (
            me is not None and bool(me.name) and not me.removed and message.number > me.since
        )
        return message.is_open and is_in_chat

    def _build_line(self, message: ChatMessage) -> ChatLine:
        text, seat = message.text or SAYINGS[message.saying], message.seat
        watcher = next((w for w in self._table.watchers if w.id == message.watcher_id), None)
        name = "" if seat == NO_SEAT else self._narrator.names[seat]
        if watcher:
            name, who = watcher.name or name or _("Guest"), watcher.player
            return ChatLine(
                message.number, seat, get_player_tag(who), name, text, who == self._player_id
            )
        tag = self._table.occupants[seat].tag
        return ChatLine(message.number, seat, tag, name, text, seat == self._narrator.viewer)

    @property
    def speakers(self) -> dict[str, str]:
        """The names of the others who have written, by their tags."""
        return {said.tag: said.name for said in self.talk if not said.is_mine}

    @property
    def news(self) -> list[tuple[int, str]]:
        """The latest notes. During a match, each one stays for a full round."""
        table, me = self._table, self.me.id if self.me else 0
        since = table.ply - len(table.occupants) if table.status == Status.PLAYING else -1
        narrator = self._narrator
        if self.has_left:
            seat = next(n for n, s in enumerate(table.occupants) if s.player == self._player_id)
            narrator = Narrator(narrator.deck, narrator.names, seat)
        latest = (note for note in table.notes[-MAX_NEWS:] if note.ply >= since)
        return [(note.number, describe_note(note, narrator, table.watchers, me)) for note in latest]

    @cached_property
    def open_seats(self) -> list[SeatRequest]:
        seats = open_seats(self._table, self._player_id)
        return [SeatRequest(number, is_vacant(self._table.occupants[number])) for number in seats]

    @property
    def asks(self) -> int | None:
        """The seat that the viewer is asking for."""
        return get_pending_request(self._table, self.me) if self.me else None

    @property
    def request_to_decide(self) -> SeatRequest | None:
        """The oldest request that the viewer can answer."""
        table, own = self._table, self._narrator.viewer
        for each in table.watchers if own is not None else ():
            if (seat := get_pending_request(table, each)) is not None and seat != own:
                return SeatRequest(seat, bool(each.name), each.id, each.name)
        return None

    @property
    def missing(self) -> list[str]:
        """The names of the players for whom the waiting room is waiting."""
        seats = zip(self._narrator.names, self._table.occupants, strict=True)
        return [name for name, occupant in seats if occupant.player and not occupant.is_ready]

    @property
    def answers(self) -> list[tuple[int, str]]:
        """Each person's seat and answer to a rematch: "yes", "no", "gone" or ""."""
        return [
            (number, occupant.again or ("gone" if occupant.is_free or occupant.away_since else ""))
            for number, occupant in enumerate(self._table.occupants)
            if occupant.level is None
        ]

    @property
    def can_start_without_others(self) -> bool:
        return (
            self._narrator.viewer,
            Answer.YES,
        ) in self.answers and self._table.is_rematch_incomplete
