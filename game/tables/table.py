"""An immutable copy of a table, with everything needed to render it without the database.

It contains every hand, so it must never reach a template. `scenes` builds one viewer's part.
"""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

import msgspec

from game.rules import Ruleset, fingerprint
from game.words.seat_events import SeatEventType, StandInReason

from . import snapshots
from .kinds import is_public
from .models import Answer, Match, Seat, Status, Watcher
from .participants import ChatMessage, Note, Occupant, WatcherState, find_seat
from .snapshots import Snapshot


class Table(msgspec.Struct, frozen=True, kw_only=True):
    rules: Ruleset
    occupants: tuple[Occupant, ...]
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
    talk: tuple[ChatMessage, ...]
    tally: tuple[int, ...]
    rematch_code: str
    winner: int | None
    resigned: int | None
    ending: str
    notes: tuple[Note, ...]
    watchers: tuple[WatcherState, ...]
    starting: bool
    open_chat: bool
    language: str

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
    def is_rematch_incomplete(self) -> bool:
        """Whether a person has declined a rematch, or is not present to answer."""
        people = (occupant for occupant in self.occupants if occupant.level is None)
        return any(each.is_free or each.away_since or each.again == Answer.NO for each in people)

    @property
    def is_anyone_here(self) -> bool:
        return any(occupant.is_here for occupant in self.occupants)

    def is_present(self, player_id: UUID) -> bool:
        return any(each.player == player_id and not each.away_since for each in self.occupants)

    def seat_of(self, player_id: UUID | None) -> int | None:
        return find_seat(self.occupants, player_id, self.status)

    def get_lent_seat(self, player_id: UUID) -> int | None:
        """The seat that the player owns and someone else has borrowed."""
        return next((n for n, each in enumerate(self.occupants) if each.owner == player_id), None)

    def can_watcher_chat(self, player_id: UUID | None) -> bool:
        if not self.open_chat or self.seat_of(player_id) is not None:
            return False
        watcher = self.get_watcher(player_id)
        return watcher is not None and bool(watcher.name) and not watcher.removed

    def get_watcher(self, player_id: UUID | None) -> WatcherState | None:
        return next((each for each in self.watchers if each.player == player_id), None)


def load_snapshot(match: Match) -> Snapshot | None:
    """The stored snapshot if it is valid, or else one rebuilt from the log."""
    if match.status == Status.WAITING:
        return None
    return snapshots.decode(match.snapshot, match.ply) or rebuild_snapshot(match)


def rebuild_snapshot(match: Match) -> Snapshot:
    people = [seat.number for seat in match.seats.all() if seat.level is None]
    return snapshots.build_snapshots(match.record(), load_stand_in_reasons(match), people)[-1]


def load_stand_in_reasons(match: Match) -> dict[int, StandInReason]:
    """The moves that a bot made, in any seat, by ply."""
    moves = match.moves.filter(by_bot=True).values_list("ply", "timed_out")
    return {ply: StandInReason.CLOCK if late else StandInReason.STAND_IN for ply, late in moves}


def load_chat(match: Match) -> tuple[ChatMessage, ...]:
    return tuple(ChatMessage(*message) for message in match.talk)


def load_notes(match: Match) -> tuple[Note, ...]:
    return tuple(Note(n, ply, SeatEventType(what), *rest) for n, ply, what, *rest in match.notes)


def build_occupants(seats: Sequence[Seat], watchers: Sequence[Watcher]) -> tuple[Occupant, ...]:
    occupants = list(map(Occupant.from_seat, seats))
    # A seat that was taken over can then be borrowed, so takeovers come first.
    for watcher in sorted(watchers, key=lambda each: not each.took_over):
        if watcher.holds and watcher.seat is not None:
            occupants[watcher.seat] = occupants[watcher.seat].given_to(watcher)
    return tuple(occupants)


def build_table(
    match: Match, seats: Sequence[Seat], watchers: Sequence[Watcher], snapshot: Snapshot | None
) -> Table:
    return Table(
        rules=snapshot.state.rules if snapshot else match.ruleset,
        occupants=build_occupants(seats, watchers),
        snapshot=snapshot,
        id=match.pk,
        code=match.code,
        kind=match.kind,
        status=str(match.status),
        version=match.version,
        fingerprint=fingerprint(match.seed),
        turn_started_at=match.turn_started_at,
        host=match.host,
        public=is_public(match),
        clock=match.clock,
        assisted=match.assisted,
        talk=load_chat(match),
        tally=tuple(match.tally),
        rematch_code=match.rematch_code,
        winner=match.winner,
        resigned=match.resigned,
        ending=str(match.ending),
        notes=load_notes(match),
        watchers=tuple(map(WatcherState.from_watcher, watchers)),
        starting=match.starting,
        open_chat=match.open_chat,
        language=match.language,
    )


def read_table(match: Match) -> Table:
    return build_table(match, list(match.seats.all()), match.get_watchers(), load_snapshot(match))
