"""Locks a match, saves its changes and broadcasts them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID

import msgspec
from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from game.web.exceptions import Refusal
from game.words.seat_events import SeatEventType

from .. import snapshots
from ..kinds import KINDS, is_public
from ..live import broadcast
from ..loaders import NoSuchTable
from ..models import Match, MatchEnding, Seat, Status, Watcher
from ..participants import Note, find_seat
from ..snapshots import Snapshot
from ..table import Table, build_occupants, build_table, load_snapshot
from ..timing import TURN_ALARM, get_due_time
from .blocks import check_blocks, get_player_ids

MAX_NOTES = 60

#: Called once for every match that ends, in the same transaction. Other apps add their listeners in
#: `ready()`.
END_LISTENERS: list[Callable[[Match, Table], None]] = []


@dataclass
class LockedMatch:
    match: Match
    seats: list[Seat]
    snapshot: Snapshot | None
    watchers: list[Watcher] = field(default_factory=list)
    #: The fields of the match that the next save must also write.
    changed: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._seated_before = {seat.player_id for seat in self.seats}
        self._seated_before |= {watcher.player_id for watcher in self.watchers if watcher.holds}
        if self.match.public and not is_public(self.match):
            self.change(public=False)

    def table(self) -> Table:
        return build_table(self.match, self.seats, self.watchers, self.snapshot)

    def get_seat(self, player_id: UUID) -> Seat:
        """The seat that the player plays, which may be a borrowed one."""
        occupants = build_occupants(self.seats, self.watchers)
        number = find_seat(occupants, player_id, self.match.status)
        if number is None:
            raise Refusal(_("You do not have a seat at this table."), 403)
        KINDS[self.match.kind].check_access(self.match, player_id)
        return self.seats[number]

    def require_host(self, player_id: UUID) -> None:
        if self.get_seat(player_id).number != self.match.host:
            raise Refusal(_("Only the host can do that."), 403)

    def change(self, **values: object) -> None:
        vars(self.match).update(values)
        self.changed.update(values)

    def add_note(self, type: SeatEventType, **details: int) -> None:
        """Records an event for the table, its log and its replay. `details` are fields of Note."""
        note = Note(self.match.version + 1, self.match.ply, type, **details)
        self.change(notes=[*self.match.notes[1 - MAX_NOTES :], msgspec.structs.astuple(note)])

    def update_watcher(self, player_id: UUID, **values: object) -> Watcher:
        """Updates or creates the player's Watcher row."""
        row = next((each for each in self.watchers if each.player_id == player_id), None)
        if row is None:
            row = Watcher(match=self.match, player_id=player_id, since=self.match.version)
            self.watchers.append(row)
            self.change(has_watchers=True)
        vars(row).update(values)
        row.save()
        return row

    def end_loan(self, number: int) -> None:
        """Takes the seat from whoever has borrowed it."""
        for watcher in self.watchers:
            if watcher.holds and watcher.seat == number and not watcher.took_over:
                # In a waiting room, the borrower has seen no cards.
                seen = None if self.match.status == Status.WAITING else number
                self.update_watcher(watcher.player_id, holds=False, seat=seen)

    def require_status(self, status: Status) -> None:
        if self.match.status != status:
            sentences = {
                Status.WAITING: _("The match has not started yet."),
                Status.PLAYING: _("The match has already started."),
                Status.FINISHED: _("The match is already over."),
            }
            raise Refusal(sentences[Status(self.match.status)], 409)

    def advance(self, snapshot: Snapshot, since: datetime | None = None) -> Table:
        """Saves a new position, and ends the match if it is won. The turn starts now or `since`."""
        self.snapshot, state = snapshot, snapshot.state
        self.change(snapshot=snapshots.encode(snapshot), ply=state.ply)
        self.change(turn_started_at=since or timezone.now())
        if state.winner is None:
            return self.save()
        last = state.chicas[-1].ending
        ending = MatchEnding(last) if last in MatchEnding.values else MatchEnding.POINTS
        return self.finish(ending, state.winner)

    def finish(self, ending: MatchEnding, winner: int | None) -> Table:
        """Every match ends through this method."""
        assert self.snapshot is not None
        self.change(status=Status.FINISHED, ending=ending, winner=winner)
        self.change(scores=list(self.snapshot.state.scores), finished_at=timezone.now())
        for seat in self.seats:
            stats = self.snapshot.stats[seat.number]._asdict()
            update_seat(seat, finished_at=self.match.finished_at, **stats)
        table = self.save()
        for listener in END_LISTENERS:
            listener(self.match, table)
        return table

    def save(self) -> Table:
        """Writes the changed fields, and broadcasts the table after the commit.

        Raises Refusal if a block forbids a player who has just been seated, in whatever way.
        """
        self.match.version += 1
        table = self.table()
        seated = get_player_ids(table.occupants)
        is_published = table.public and "public" in self.changed
        check_blocks(
            table.kind, table.occupants, seated if is_published else seated - self._seated_before
        )
        self.match.due_at = get_due_time(table)
        self.match.save(update_fields={*self.changed, "version", "due_at", "updated_at"})

        def announce() -> None:
            if due_at := self.match.due_at:
                TURN_ALARM.ring_at(due_at.timestamp())
            broadcast.announce(table)

        transaction.on_commit(announce, robust=True)
        return table


@contextmanager
def lock_match(code: str) -> Iterator[LockedMatch]:
    # Raw SQL, because the ORM took longer to build these two queries than to run them. SQLite has
    # no row locks: it locks the whole database when the transaction begins.
    lock = " FOR UPDATE" if connection.vendor == "postgresql" else ""
    with transaction.atomic():
        found = Match.objects.raw(f"SELECT * FROM tables_match WHERE code = %s{lock}", [code])
        if (match := next(iter(found), None)) is None:
            raise NoSuchTable
        # A second query, because a join would read the seats before waiting for the lock.
        seats = Seat.objects.raw(
            "SELECT * FROM tables_seat WHERE match_id = %s ORDER BY number", [match.pk]
        )
        yield LockedMatch(match, list(seats), load_snapshot(match), match.get_watchers())


def update_seat(seat: Seat, **values: object) -> None:
    """Saves only the values that have changed."""
    if changed := {name: value for name, value in values.items() if getattr(seat, name) != value}:
        for name, value in changed.items():
            setattr(seat, name, value)
        seat.save(update_fields=list(changed))
