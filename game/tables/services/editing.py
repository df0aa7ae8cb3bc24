"""A match held under its lock, and the one way in which changes to it are saved and announced."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from game.web.refusals import Refusal

from .. import snapshots
from ..kinds import KINDS
from ..live import broadcast
from ..loaders import NoSuchTable
from ..models import Ending, Match, Seat, Status
from ..snapshots import Snapshot
from ..table import Table, snapshot_of, table_of
from ..timing import TURN_ALARM, due_time

#: Each hears once of every match that ends, of whatever kind, in the transaction that ends it.
#: An app above this one adds its own in `ready()`.
END_LISTENERS: list[Callable[[Match, Table], None]] = []


@dataclass
class Draft:
    match: Match
    seats: list[Seat]
    snapshot: Snapshot | None

    def table(self) -> Table:
        return table_of(self.match, self.seats, self.snapshot)

    def seat_of(self, guest: UUID) -> Seat:
        for seat in self.seats:
            if seat.player_id == guest:
                KINDS[self.match.kind].check_access(self.match, guest)
                return seat
        raise Refusal(_("You do not have a seat at this table."), 403)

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
        ending = Ending(last) if last in Ending.values else Ending.POINTS
        return self.finish(ending, state.winner, *fields, tab=tab)

    def finish(self, ending: Ending, winner: int, *fields: str, tab: str = "") -> Table:
        """The one way in which a match ends."""
        assert self.snapshot is not None
        match = self.match
        match.status, match.ending, match.winner = Status.FINISHED, ending, winner
        match.scores, match.finished_at = list(self.snapshot.state.scores), timezone.now()
        for seat in self.seats:
            deeds = self.snapshot.deeds[seat.number]
            seat.caidas, seat.limpias, seat.missed, seat.claimed = deeds
            seat.save(update_fields=deeds._fields)
        table = self.save(*fields, "status", "ending", "winner", "scores", "finished_at", tab=tab)
        for listener in END_LISTENERS:
            listener(match, table)
        return table

    def save(self, *fields: str, tab: str = "") -> Table:
        """Writes these fields of the match and, once that is committed, tells the table."""
        self.match.version += 1
        table = self.table()
        self.match.due_at = due_time(table)
        self.match.save(update_fields={*fields, "version", "due_at", "updated_at"})

        def tell() -> None:
            if due_at := self.match.due_at:
                TURN_ALARM.ring_at(due_at.timestamp())
            broadcast.announce(table, tab)

        transaction.on_commit(tell, robust=True)
        return table


@contextmanager
def editing(code: str) -> Iterator[Draft]:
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
        yield Draft(match, list(seats), snapshot_of(match))
