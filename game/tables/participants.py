"""Immutable values for the people at a table, their chat messages and the seats' events."""

from collections.abc import Sequence
from datetime import datetime
from hashlib import blake2s
from uuid import UUID

import msgspec
from msgspec.structs import replace

from game.players.models import Player
from game.players.portraits import NO_PORTRAIT
from game.words.seat_events import SeatEventType

from .models import Seat, Status, Watcher

NO_SEAT = -1


def get_player_tag(player_id: UUID) -> str:
    """A short hash that identifies a player in HTML without revealing their id."""
    return blake2s(player_id.bytes, digest_size=6).hexdigest()


class Occupant(msgspec.Struct, frozen=True, omit_defaults=True):
    """The person or bot in a seat. A deleted player has neither `player` nor `level`."""

    player: UUID | None = None
    name: str = ""
    level: int | None = None
    covered: bool = False
    away_since: datetime | None = None
    portrait: int = NO_PORTRAIT
    left: bool = False
    distracted: bool = False
    since: int = 0
    stalls: int = 0
    again: str = ""
    #: The seat's owner, while `player` has borrowed it.
    owner: UUID | None = None
    #: The player who left this seat before someone took it over.
    left_by: UUID | None = None

    @classmethod
    def from_player(cls, player: Player, name: str | None = None) -> "Occupant":
        """`name` defaults to the one on the player's profile."""
        return cls(player.id, player.own_name if name is None else name, portrait=player.portrait)

    @classmethod
    def from_seat(cls, seat: Seat) -> "Occupant":
        return cls(
            *(seat.player_id, seat.name, seat.level, seat.covered, seat.away_since, seat.portrait),
            left=seat.gave_up,
            distracted=seat.distracted,
            since=seat.since,
            stalls=seat.stalls,
            again=seat.again,
        )

    def given_to(self, watcher: Watcher) -> "Occupant":
        """This seat after a watcher has taken it over or borrowed it."""
        held = replace(self, player=watcher.player_id, since=watcher.since, left=False)
        if watcher.took_over:
            return replace(held, name=watcher.name, portrait=NO_PORTRAIT, left_by=self.player)
        return replace(held, owner=self.player)

    @property
    def credited_to(self) -> UUID | None:
        """The player whose seat it is, and for whom the match and its rematch count."""
        return self.owner or self.player

    @property
    def player_ids(self) -> set[UUID]:
        """Whoever plays this seat, and its owner if it is borrowed."""
        return {each for each in (self.player, self.owner) if each}

    @property
    def tag(self) -> str:
        """Forms send it back, so that an action is refused if the seat has changed hands."""
        if self.player:
            return get_player_tag(self.player)
        return f"bot{self.level}" if self.level else "free"

    @property
    def is_free(self) -> bool:
        return self.player is None and self.level is None

    @property
    def is_here(self) -> bool:
        return self.player is not None and self.away_since is None and not self.left

    @property
    def is_ready(self) -> bool:
        return self.level is not None or (self.is_here and not self.distracted)


class WatcherState(msgspec.Struct, frozen=True):
    """An immutable copy of a Watcher row, which can be broadcast with its table."""

    id: int
    player: UUID
    name: str
    since: int
    asks: int | None
    refusals: int
    seat: int | None
    holds: bool
    took_over: bool
    removed: bool

    @classmethod
    def from_watcher(cls, row: Watcher) -> "WatcherState":
        same = {name: getattr(row, name) for name in cls.__struct_fields__ if name != "player"}
        return cls(player=row.player_id, **same)


class Note(msgspec.Struct, frozen=True):
    """An event of a seat or a watcher, at move `ply`. It is stored as a list, in field order."""

    number: int
    ply: int
    type: SeatEventType
    seat: int = NO_SEAT
    #: The seat that approved or requested it.
    by: int = NO_SEAT
    watcher_id: int = 0
    seconds: int = 0


class ChatMessage(msgspec.Struct, frozen=True):
    """A saying's key or free text. `number` is the match's version. It is stored as a list."""

    number: int
    seat: int
    saying: str = ""
    text: str = ""
    watcher_id: int = 0
    #: The chat was open to watchers when it was sent.
    is_open: bool = False


def find_seat(occupants: Sequence[Occupant], player_id: UUID | None, status: str) -> int | None:
    """The seat that the player plays. A player who has left a match in play has none."""
    for number, occupant in enumerate(occupants):
        if player_id and occupant.player == player_id:
            return None if occupant.left and status == Status.PLAYING else number
    return None
