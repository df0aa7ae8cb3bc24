"""A table as a plain value: all that is needed to show it, to anyone, without the database.

It holds every hand, so it never reaches a template: `scenes` takes one viewer's part of it.
"""

from collections.abc import Sequence
from datetime import datetime
from uuid import UUID

import msgspec

from game.rules import Ruleset, fingerprint
from game.words.seat_events import SeatEventType, StandInReason

from . import snapshots
from .models import Answer, Match, Seat, Status, Watcher
from .participants import ChatMessage, Note, Occupant, WatcherState, seat_in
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
        people = (occupant for occupant in self.occupants if occupant.level is None)
        return any(each.is_free or each.away_since or each.again == Answer.NO for each in people)

    def has_here(self, player_id: UUID) -> bool:
        return any(
            occupant.player == player_id and not occupant.away_since for occupant in self.occupants
        )

    def seat_of(self, player_id: UUID | None) -> int | None:
        return seat_in(self.occupants, player_id, self.status)

    def seat_lent_by(self, player_id: UUID) -> int | None:
        """The seat that they get back by returning."""
        lent = (
            n
            for n, each in enumerate(self.occupants)
            if each.is_on_loan and each.owner == player_id
        )
        return next(lent, None)

    def chats_as_watcher(self, player_id: UUID | None) -> bool:
        known = (
            self.watcher(player_id) if self.open_chat and self.seat_of(player_id) is None else None
        )
        return known is not None and bool(known.name) and not known.removed

    def watcher(self, player_id: UUID | None) -> WatcherState | None:
        return next((each for each in self.watchers if each.player == player_id), None)


def load_snapshot(match: Match) -> Snapshot | None:
    """The stored snapshot if it is sound, or else one rebuilt from the log."""
    if match.status == Status.WAITING:
        return None
    return snapshots.decode(match.snapshot, match.ply) or rebuild_snapshot(match)


def rebuild_snapshot(match: Match) -> Snapshot:
    people = [seat.number for seat in match.seats.all() if seat.level is None]
    return snapshots.build_snapshots(match.record(), proxies_of(match), people)[-1]


def proxies_of(match: Match) -> dict[int, StandInReason]:
    """Each move that a bot made, in any seat, by the number of moves before it."""
    moves = match.moves.filter(by_bot=True).values_list("ply", "timed_out")
    return {ply: StandInReason.CLOCK if late else StandInReason.STAND_IN for ply, late in moves}


def load_notes(match: Match) -> tuple[Note, ...]:
    return tuple(Note(n, ply, SeatEventType(what), *rest) for n, ply, what, *rest in match.notes)


def onlookers_of(match: Match) -> list[Watcher]:
    return list(match.watchers.all()) if match.has_watchers else []


def watchers_of(watchers: Sequence[Watcher]) -> tuple[WatcherState, ...]:
    return tuple(
        WatcherState(
            o.pk, o.player_id, o.name, o.since, o.asks, o.refusals, o.seat, o.holds, o.removed
        )
        for o in watchers
    )


def occupants_of(seats: Sequence[Seat], watchers: Sequence[WatcherState]) -> tuple[Occupant, ...]:
    occupants = list(map(Occupant.from_seat, seats))
    for watcher in watchers:
        if watcher.holds and watcher.seat is not None:
            occupants[watcher.seat] = occupants[watcher.seat].lent_to(watcher)
    return tuple(occupants)


def table_of(
    match: Match, seats: Sequence[Seat], watchers: Sequence[Watcher], snapshot: Snapshot | None
) -> Table:
    states = watchers_of(watchers)
    return Table(
        rules=snapshot.state.rules if snapshot else match.ruleset,
        occupants=occupants_of(seats, states),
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
        talk=tuple(ChatMessage(*remark) for remark in match.talk),
        tally=tuple(match.tally),
        rematch_code=match.rematch_code,
        winner=match.winner,
        resigned=match.resigned,
        ending=str(match.ending),
        notes=load_notes(match),
        watchers=states,
        starting=match.starting,
        open_chat=match.open_chat,
    )


def read_table(match: Match) -> Table:
    return table_of(match, list(match.seats.all()), onlookers_of(match), load_snapshot(match))
