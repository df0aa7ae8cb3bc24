"""A match held under its lock, and the one way in which changes to it are saved and announced."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from game.players.refusals import Refusal

from .. import broadcast, snapshots
from ..jobs import alarms
from ..kinds import KINDS
from ..loaders import NoSuchTable
from ..models import Match, Seat, Status
from ..snapshots import Snapshot
from ..table import Table, snapshot_of, table_of
from ..timing import due_time
from . import rows


@dataclass
class Draft:
    match: Match
    seats: list[Seat]
    snapshot: Snapshot | None
    #: A move's text, and whether a bot made it, until `save` logs it.
    move: tuple[str, bool] | None = None

    def table(self) -> Table:
        return table_of(self.match, self.seats, self.snapshot)

    def seat_of(self, guest: UUID) -> Seat:
        for seat in self.seats:
            if seat.player_id == guest:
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

    def advance(self, snapshot: Snapshot, *fields: str, tab: str = "") -> Table:
        """Saves a new position, which may be the last."""
        self.snapshot = snapshot
        self.match.snapshot = snapshots.encode(snapshot)
        self.match.ply = snapshot.state.ply
        self.match.turn_started_at = timezone.now()
        fields = (*fields, "snapshot", "ply", "turn_started_at")
        if snapshot.state.winner is not None:
            return self.finish(snapshot.state.winner, *fields, tab=tab)
        return self.save(*fields, tab=tab)

    def finish(self, winner: int, *fields: str, tab: str = "") -> Table:
        """The one way in which a match ends."""
        assert self.snapshot is not None
        match = self.match
        match.status, match.winner = Status.FINISHED, winner
        match.scores, match.finished_at = list(self.snapshot.state.scores), timezone.now()
        for seat in self.seats:
            seat.caidas = self.snapshot.caidas[seat.number]
            seat.limpias = self.snapshot.limpias[seat.number]
            seat.save(update_fields=["caidas", "limpias"])
        table = self.save(*fields, "status", "winner", "scores", "finished_at", tab=tab)
        KINDS[match.kind].finished(match, table)
        return table

    def save(self, *fields: str, tab: str = "") -> Table:
        """Writes these fields of the match and, once that is committed, tells the table."""
        self.match.version += 1
        table = self.table()
        self.match.due_at = due_time(table)
        rows.update(self.match, {*fields, "version", "due_at", "updated_at"}, self.move)
        self.move = None

        def tell() -> None:
            if due_at := self.match.due_at:
                alarms.TURNS.ring_at(due_at.timestamp())
            broadcast.announce(table, tab)

        transaction.on_commit(tell, robust=True)
        return table


@contextmanager
def editing(code: str) -> Iterator[Draft]:
    with transaction.atomic():
        if (found := rows.locked(code)) is None:
            raise NoSuchTable
        match, seats = found
        yield Draft(match, seats, snapshot_of(match))
