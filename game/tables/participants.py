"""The people at a table, and what they have said and done, as plain values."""

from collections.abc import Sequence
from datetime import datetime
from hashlib import blake2s
from uuid import UUID

import msgspec

from game.players.models import Player
from game.players.portraits import NO_PORTRAIT
from game.words.seat_events import SeatEventType

from .models import Seat, Status

NO_SEAT = -1


def get_player_tag(player: UUID) -> str:
    """How a page names a person, wherever they sit."""
    return blake2s(player.bytes, digest_size=6).hexdigest()


class Occupant(msgspec.Struct, frozen=True, omit_defaults=True):
    """Whoever has a seat. A person whose data was deleted has neither a player nor a level."""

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
    #: Whose seat it is, while `player` has only borrowed it.
    owner: UUID | None = None
    #: The owner has not left, and so gets it back by returning.
    is_on_loan: bool = False

    @classmethod
    def from_player(cls, player: Player, name: str | None = None) -> "Occupant":
        """Under the name given for this table, or else the one on their profile."""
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

    def lent_to(self, borrower: "WatcherState") -> "Occupant":
        return msgspec.structs.replace(
            self,
            player=borrower.player,
            name=borrower.name if self.left else self.name,
            portrait=NO_PORTRAIT if self.left else self.portrait,
            since=borrower.since,
            left=False,
            owner=self.player,
            is_on_loan=not self.left,
        )

    @property
    def tag(self) -> str:
        """What a form says of a seat, so that it is refused if someone else has it by then."""
        return (
            get_player_tag(self.player)
            if self.player
            else f"bot{self.level}"
            if self.level
            else "free"
        )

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
    """An Onlooker."""

    id: int
    player: UUID
    name: str
    since: int
    asks: int | None
    refusals: int
    seat: int | None
    holds: bool
    removed: bool


class Note(msgspec.Struct, frozen=True):
    """Something that happened to a seat, or to an onlooker, when the match was at `ply`."""

    number: int
    ply: int
    happening: SeatEventType
    seat: int = NO_SEAT
    #: The seat that agreed to it, or asked for it.
    by: int = NO_SEAT
    onlooker: int = 0
    seconds: int = 0


class ChatMessage(msgspec.Struct, frozen=True):
    """A saying's key, or free text. `number` rises through the match."""

    number: int
    seat: int
    saying: str = ""
    text: str = ""
    onlooker: int = 0
    #: Watchers could chat when it was said.
    is_open: bool = False


def seat_in(occupants: Sequence[Occupant], player_id: UUID | None, status: str) -> int | None:
    """The seat that they play. Whoever has left a match only watches the rest of it."""
    for number, occupant in enumerate(occupants):
        if player_id and occupant.player == player_id:
            return None if occupant.left and status == Status.PLAYING else number
    return None
