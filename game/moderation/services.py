"""Reports, and the list of blocked players."""

from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import OuterRef, Subquery
from django.utils import timezone

from game.accounts.models import Account
from game.players import permissions
from game.players.models import Block
from game.tables.models import Match, Seat
from game.tables.participants import Occupant, get_player_tag
from game.tables.scenes.seats import get_seat_names
from game.tables.table import load_chat, load_notes

from .models import Report, ReportReason


@dataclass(frozen=True, slots=True)
class ReportTarget:
    player: UUID
    name: str
    place: str
    context: str
    #: The name as the table shows it, where it is unique.
    display_name: str = ""

    @property
    def tag(self) -> str:
        return get_player_tag(self.player)


def get_targets_at_table(match: Match) -> list[ReportTarget]:
    """The context names others only by seat, so that it keeps no deleted player's name."""
    lines = [
        f"{match.kind}, {match.status}, move {match.ply}, {match.ending or 'no ending'}",
        *(f"Move {n.ply}: seat {n.seat} {n.type}" for n in load_notes(match)),
        *(f"Seat {each.seat} said: {each.saying}" for each in load_chat(match) if each.saying),
    ]
    seats = list(match.seats.all())
    names = get_seat_names([Occupant.from_seat(seat) for seat in seats])
    return [
        ReportTarget(
            seat.player_id,
            seat.name,
            match.get_absolute_url(),
            "\n".join([f"Seat {seat.number}, out of time {seat.timeouts} times", *lines]),
            names[seat.number],
        )
        for seat in seats
        if seat.player_id
    ]


def get_profile_target(account: Account) -> ReportTarget:
    return ReportTarget(
        account.player_id, account.username, f"/players/{account.user.username}/", ""
    )


@transaction.atomic
def report(by: UUID, about: ReportTarget, reason: str, text: str) -> None:
    """Also blocks the player. A second report from the same place replaces the first."""
    permissions.block(by, about.player, about.name)
    fields = {"name": about.name, "reason": reason or ReportReason.OTHER, "text": text}
    Report.objects.update_or_create(
        by_id=by,
        about_id=about.player,
        place=about.place,
        defaults=fields | {"context": about.context, "handled": False},
    )


@dataclass(frozen=True, slots=True)
class BlockedPlayer:
    key: int
    #: The name as their table showed it, where it is unique.
    name: str
    match: Match | None = None

    @property
    def is_recent(self) -> bool:
        return bool(self.match and timezone.now() - self.match.updated_at < timedelta(minutes=1))


def get_blocked_players(player_id: UUID) -> list[BlockedPlayer]:
    """The latest first, each with the table where they met, because many players have no name."""
    # Match the blocked name too, or blocking a profile would reveal its anonymous matches.
    met = Seat.objects.filter(
        player=OuterRef("other"),
        name=OuterRef("name"),
        match__public=True,
        match__seats__player=player_id,
    )
    blocks = Block.objects.filter(player=player_id).order_by("-pk")
    last_seat = Subquery(met.order_by("-match").values("pk")[:1])
    rows = list(blocks.annotate(seat=last_seat).values_list("pk", "name", "seat"))
    tables = Seat.objects.select_related("match").defer("match__snapshot")
    seats = tables.prefetch_related("match__seats").in_bulk([seat for *_, seat in rows if seat])
    return [
        _met_at(key, seats[seat]) if seat in seats else BlockedPlayer(key, name)
        for key, name, seat in rows
    ]


def _met_at(key: int, seat: Seat) -> BlockedPlayer:
    names = get_seat_names([Occupant.from_seat(each) for each in seat.match.seats.all()])
    return BlockedPlayer(key, names[seat.number], seat.match)
