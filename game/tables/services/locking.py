"""A match held under its lock, and the one way in which changes to it are saved and announced."""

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
from ..kinds import KINDS
from ..live import broadcast
from ..loaders import NoSuchTable
from ..models import Match, MatchEnding, Seat, Status, Watcher
from ..participants import Note, seat_in
from ..snapshots import Snapshot
from ..table import Table, load_snapshot, occupants_of, onlookers_of, table_of, watchers_of
from ..timing import TURN_ALARM, due_time

MOST_NOTES = 60

#: Each hears once of every match that ends, of whatever kind, in the transaction that ends it.
#: An app above this one adds its own in `ready()`.
END_LISTENERS: list[Callable[[Match, Table], None]] = []


@dataclass
class LockedMatch:
    match: Match
    seats: list[Seat]
    snapshot: Snapshot | None
    watchers: list[Watcher] = field(default_factory=list)
    #: The fields of the match that the next save must also write.
    changed: set[str] = field(default_factory=set)

    def table(self) -> Table:
        return table_of(self.match, self.seats, self.watchers, self.snapshot)

    def seat_of(self, player_id: UUID) -> Seat:
        """The seat that they play, which may be a borrowed one."""
        occupants = occupants_of(self.seats, watchers_of(self.watchers))
        number = seat_in(occupants, player_id, self.match.status)
        if number is None:
            raise Refusal(_("You do not have a seat at this table."), 403)
        KINDS[self.match.kind].check_access(self.match, player_id)
        return self.seats[number]

    def require_host(self, player_id: UUID) -> None:
        if self.seat_of(player_id).number != self.match.host:
            raise Refusal(_("Only the host can do that."), 403)

    def change(self, **values: object) -> None:
        vars(self.match).update(values)
        self.changed.update(values)

    def note(self, happening: SeatEventType, **details: int) -> None:
        """Tells the table, its log and its replay. `details` are those of a Note."""
        note = Note(self.match.version + 1, self.match.ply, happening, **details)
        self.change(notes=[*self.match.notes[1 - MOST_NOTES :], msgspec.structs.astuple(note)])

    def onlooker(self, player: UUID, **values: object) -> Watcher:
        """Their row, made if need be, with these values."""
        row = next((each for each in self.watchers if each.player_id == player), None)
        if row is None:
            row = Watcher(match=self.match, player_id=player, since=self.match.version)
            self.watchers.append(row)
            self.change(has_watchers=True)
        vars(row).update(values)
        row.save()
        return row

    def require(self, status: Status) -> None:
        if self.match.status != status:
            sentences = {
                Status.WAITING: _("The match has not started yet."),
                Status.PLAYING: _("The match has already started."),
                Status.FINISHED: _("The match is already over."),
            }
            raise Refusal(sentences[Status(self.match.status)], 409)

    def advance(
        self, snapshot: Snapshot, *fields: str, tab: str = "", since: datetime | None = None
    ) -> Table:
        """Saves a new position, which may be the last. Its turn starts now, or runs `since`."""
        self.snapshot, state = snapshot, snapshot.state
        self.match.snapshot = snapshots.encode(snapshot)
        self.match.ply = state.ply
        self.match.turn_started_at = since or timezone.now()
        fields = (*fields, "snapshot", "ply", "turn_started_at")
        if state.winner is None:
            return self.save(*fields, tab=tab)
        last = state.chicas[-1].ending
        ending = MatchEnding(last) if last in MatchEnding.values else MatchEnding.POINTS
        return self.finish(ending, state.winner, *fields, tab=tab)

    def finish(self, ending: MatchEnding, winner: int | None, *fields: str, tab: str = "") -> Table:
        """The one way in which a match ends."""
        assert self.snapshot is not None
        match = self.match
        match.status, match.ending, match.winner = Status.FINISHED, ending, winner
        match.scores, match.finished_at = list(self.snapshot.state.scores), timezone.now()
        for seat in self.seats:
            stats = self.snapshot.stats[seat.number]
            seat.caidas, seat.limpias, seat.missed, seat.claimed = stats
            seat.save(update_fields=stats._fields)
        table = self.save(*fields, "status", "ending", "winner", "scores", "finished_at", tab=tab)
        for listener in END_LISTENERS:
            listener(match, table)
        return table

    def save(self, *fields: str, tab: str = "") -> Table:
        """Writes these fields of the match and, once that is committed, tells the table."""
        self.match.version += 1
        table = self.table()
        self.match.due_at = due_time(table)
        self.match.save(update_fields={*fields, *self.changed, "version", "due_at", "updated_at"})

        def tell() -> None:
            if due_at := self.match.due_at:
                TURN_ALARM.ring_at(due_at.timestamp())
            broadcast.announce(table, tab)

        transaction.on_commit(tell, robust=True)
        return table


@contextmanager
def lock_match(code: str) -> Iterator[LockedMatch]:
    # Raw, because building these two queries took the ORM longer than running them.
    # SQLite has no row locks, and locks the whole database when the transaction begins.
    lock = " FOR UPDATE" if connection.vendor == "postgresql" else ""
    with transaction.atomic():
        found = Match.objects.raw(f"SELECT * FROM tables_match WHERE code = %s{lock}", [code])
        if (match := next(iter(found), None)) is None:
            raise NoSuchTable
        # Not a join, which would give the seats as they were before the wait for the lock.
        seats = Seat.objects.raw(
            "SELECT * FROM tables_seat WHERE match_id = %s ORDER BY number", [match.pk]
        )
        yield LockedMatch(match, list(seats), load_snapshot(match), onlookers_of(match))


def update(seat: Seat, **values: object) -> None:
    """Writes those that differ."""
    if changed := {name: value for name, value in values.items() if getattr(seat, name) != value}:
        for name, value in changed.items():
            setattr(seat, name, value)
        seat.save(update_fields=list(changed))
