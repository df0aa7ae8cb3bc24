"""A table as a plain value: all that is needed to show it, to anyone, without the database.

It holds every hand, so it never reaches a template: `scenes` takes one viewer's part of it.
"""

from collections.abc import Sequence
from datetime import datetime
from hashlib import blake2s
from uuid import UUID

import msgspec

from game.players.models import Player
from game.players.portraits import NO_PORTRAIT
from game.rules import Ruleset, fingerprint
from game.words.happenings import Happening, Proxy

from . import snapshots
from .models import Answer, Match, Onlooker, Seat, Status
from .snapshots import Snapshot

NO_SEAT = -1


def tag_of(player: UUID) -> str:
    """How a page names a person, wherever they sit."""
    return blake2s(player.bytes, digest_size=6).hexdigest()


class Sitter(msgspec.Struct, frozen=True):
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

    @classmethod
    def of(cls, player: Player, name: str | None = None) -> "Sitter":
        """Under the name given for this table, or else the one on their profile."""
        return cls(player.id, player.own_name if name is None else name, portrait=player.portrait)

    @classmethod
    def on(cls, seat: Seat) -> "Sitter":
        return cls(
            *(seat.player_id, seat.name, seat.level, seat.covered, seat.away_since, seat.portrait),
            left=seat.gave_up,
            distracted=seat.distracted,
            since=seat.since,
            stalls=seat.stalls,
            again=seat.again,
        )

    def lent_to(self, borrower: "Watcher") -> "Sitter":
        return msgspec.structs.replace(
            self,
            player=borrower.player,
            name=borrower.name or self.name,
            portrait=NO_PORTRAIT if borrower.name else self.portrait,
            since=borrower.since,
            left=False,
            owner=self.player,
        )

    @property
    def tag(self) -> str:
        """What a form says of a seat, so that it is refused if someone else has it by then."""
        return tag_of(self.player) if self.player else f"bot{self.level}" if self.level else "free"

    @property
    def is_free(self) -> bool:
        return self.player is None and self.level is None

    @property
    def is_here(self) -> bool:
        return self.player is not None and self.away_since is None and not self.left

    @property
    def is_ready(self) -> bool:
        return self.level is not None or (self.is_here and not self.distracted)


class Watcher(msgspec.Struct, frozen=True):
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
    happening: Happening
    seat: int = NO_SEAT
    #: The seat that agreed to it, or asked for it.
    by: int = NO_SEAT
    onlooker: int = 0
    seconds: int = 0


class Remark(msgspec.Struct, frozen=True):
    """A saying's key, or free text. `number` rises through the match."""

    number: int
    seat: int
    saying: str = ""
    text: str = ""
    onlooker: int = 0
    #: Watchers could chat when it was said.
    is_open: bool = False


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
    ending: str
    notes: tuple[Note, ...]
    watchers: tuple[Watcher, ...]
    starting: bool
    open_chat: bool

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

    @property
    def lacks_someone(self) -> bool:
        """Whether a person has turned a rematch down, or is not there to answer."""
        people = (sitter for sitter in self.sitters if sitter.level is None)
        return any(each.is_free or each.away_since or each.again == Answer.NO for each in people)

    def has_here(self, guest: UUID) -> bool:
        return any(sitter.player == guest and not sitter.away_since for sitter in self.sitters)

    def seat_of(self, guest: UUID | None) -> int | None:
        """The seat that they play. Whoever has left a match only watches the rest of it."""
        for number, sitter in enumerate(self.sitters):
            if guest and sitter.player == guest:
                return None if sitter.left and self.status == Status.PLAYING else number
        return None

    def seat_lent_by(self, guest: UUID) -> int | None:
        """The seat that they get back by returning. One taken under another name was left."""
        held = (each.seat for each in self.watchers if each.holds and not each.name)
        return next((n for n in held if n is not None and self.sitters[n].owner == guest), None)

    def chats_as_watcher(self, guest: UUID | None) -> bool:
        known = self.watcher(guest) if self.open_chat and self.seat_of(guest) is None else None
        return known is not None and bool(known.name) and not known.removed

    def watcher(self, guest: UUID | None) -> Watcher | None:
        return next((each for each in self.watchers if each.player == guest), None)


def snapshot_of(match: Match) -> Snapshot | None:
    """The stored snapshot if it is sound, or else one rebuilt from the log."""
    if match.status == Status.WAITING:
        return None
    return snapshots.decode(match.snapshot, match.ply) or rebuilt_snapshot(match)


def rebuilt_snapshot(match: Match) -> Snapshot:
    people = [seat.number for seat in match.seats.all() if seat.level is None]
    return snapshots.snapshots_of(match.record(), proxies_of(match), people)[-1]


def proxies_of(match: Match) -> dict[int, Proxy]:
    """Each move that a bot made, in any seat, by the number of moves before it."""
    moves = match.moves.filter(by_bot=True).values_list("ply", "timed_out")
    return {ply: Proxy.CLOCK if late else Proxy.STAND_IN for ply, late in moves}


def notes_of(match: Match) -> tuple[Note, ...]:
    return tuple(Note(n, ply, Happening(what), *rest) for n, ply, what, *rest in match.notes)


def onlookers_of(match: Match) -> list[Onlooker]:
    return list(match.onlookers.all()) if match.has_onlookers else []


def watchers_of(onlookers: Sequence[Onlooker]) -> tuple[Watcher, ...]:
    return tuple(
        Watcher(o.pk, o.player_id, o.name, o.since, o.asks, o.refusals, o.seat, o.holds, o.removed)
        for o in onlookers
    )


def table_of(
    match: Match, seats: Sequence[Seat], onlookers: Sequence[Onlooker], snapshot: Snapshot | None
) -> Table:
    sitters, watchers = list(map(Sitter.on, seats)), watchers_of(onlookers)
    for watcher in watchers:
        if watcher.holds and watcher.seat is not None:
            sitters[watcher.seat] = sitters[watcher.seat].lent_to(watcher)
    return Table(
        rules=snapshot.state.rules if snapshot else match.ruleset,
        sitters=tuple(sitters),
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
        ending=str(match.ending),
        notes=notes_of(match),
        watchers=watchers,
        starting=match.starting,
        open_chat=match.open_chat,
    )


def read_table(match: Match) -> Table:
    return table_of(match, list(match.seats.all()), onlookers_of(match), snapshot_of(match))
