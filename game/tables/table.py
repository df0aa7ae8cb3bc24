"""A table as a plain value: all that is needed to show it, to anyone, without the database.

It holds every hand, so it never reaches a template: `scenes` takes one viewer's part of it.
"""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

import msgspec

from game.players.models import Player
from game.players.portraits import NO_PORTRAIT
from game.rules import Ruleset, fingerprint

from . import snapshots
from .models import Match, Seat, Status
from .snapshots import Snapshot


class Sitter(msgspec.Struct, frozen=True):
    """Whoever has a seat. A person whose data was deleted has neither a player nor a level."""

    player: UUID | None = None
    name: str = ""
    level: int | None = None
    covered: bool = False
    away_since: datetime | None = None
    portrait: int = NO_PORTRAIT

    @classmethod
    def of(cls, player: Player, name: str | None = None) -> "Sitter":
        """Under the name given for this table, or else the one on their profile."""
        return cls(player.id, player.own_name if name is None else name, portrait=player.portrait)

    @classmethod
    def on(cls, seat: Seat) -> "Sitter":
        return cls(
            seat.player_id, seat.name, seat.level, seat.covered, seat.away_since, seat.portrait
        )

    @property
    def is_free(self) -> bool:
        return self.player is None and self.level is None

    @property
    def is_here(self) -> bool:
        return self.player is not None and self.away_since is None


class Remark(msgspec.Struct, frozen=True):
    """A saying's key, or free text. `number` rises through the match."""

    number: int
    seat: int
    saying: str = ""
    text: str = ""


class Table(msgspec.Struct, frozen=True, kw_only=True):
    rules: Ruleset
    sitters: tuple[Sitter, ...]
    snapshot: Snapshot | None
    id: int
    code: str
    kind: str
    status: str
    version: int
    fingerprint: str
    turn_started_at: datetime | None
    host: int | None
    public: bool
    clock: int
    assisted: bool
    talk: tuple[Remark, ...]
    tally: tuple[int, ...]
    rematch_code: str
    winner: int | None
    resigned: int | None

    @property
    def ply(self) -> int:
        return self.snapshot.state.ply if self.snapshot else 0

    @property
    def turn(self) -> int | None:
        """The seat to move, if the match is in play."""
        return self.snapshot.state.turn if self.snapshot and self.status == Status.PLAYING else None

    @property
    def series_score(self) -> tuple[int, int]:
        """Matches won by each side over the rematches, this one included if it is over."""
        before = self.tally or (0, 0)
        return before[0] + (self.winner == 0), before[1] + (self.winner == 1)

    def has_here(self, guest: UUID) -> bool:
        return any(sitter.player == guest and sitter.is_here for sitter in self.sitters)

    def seat_of(self, guest: UUID | None) -> int | None:
        seats = (number for number, sitter in enumerate(self.sitters) if sitter.player == guest)
        return next(seats, None) if guest else None


def snapshot_of(match: Match) -> Snapshot | None:
    """The stored snapshot if it is sound, or else one rebuilt from the log."""
    if match.status == Status.WAITING:
        return None
    return snapshots.decode(match.snapshot, match.ply) or rebuilt_snapshot(match)


def rebuilt_snapshot(match: Match) -> Snapshot:
    bot_plies = set(match.moves.filter(by_bot=True).values_list("ply", flat=True))
    people = [seat.number for seat in match.seats.all() if seat.level is None]
    return snapshots.snapshots_of(match.record(), bot_plies, people)[-1]


def table_of(match: Match, seats: Sequence[Seat], snapshot: Snapshot | None) -> Table:
    return Table(
        rules=snapshot.state.rules if snapshot else match.ruleset,
        sitters=tuple(map(Sitter.on, seats)),
        snapshot=snapshot,
        id=match.pk,
        code=match.code,
        kind=match.kind,
        status=str(match.status),
        version=match.version,
        fingerprint=fingerprint(match.seed),
        turn_started_at=match.turn_started_at,
        host=match.host,
        public=match.public,
        clock=match.clock,
        assisted=match.assisted,
        talk=tuple(Remark(*remark) for remark in match.talk),
        tally=tuple(match.tally),
        rematch_code=match.rematch_code,
        winner=match.winner,
        resigned=match.resigned,
    )


def read_table(match: Match) -> Table:
    return table_of(match, list(match.seats.all()), snapshot_of(match))
