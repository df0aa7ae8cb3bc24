"""Whom a place lets someone block or report, and what the operator is told of it."""

from dataclasses import dataclass
from uuid import UUID

from django.db import transaction

from game.accounts.models import Account
from game.players import permissions
from game.tables.models import Match
from game.tables.participants import ChatMessage, Occupant, get_player_tag
from game.tables.scenes.seats import get_seat_names
from game.tables.table import load_notes

from .models import Reason, Report


@dataclass(frozen=True, slots=True)
class Stranger:
    player: UUID
    name: str
    place: str
    context: str
    #: As the table calls them, where no two read alike.
    called: str = ""

    @property
    def tag(self) -> str:
        return get_player_tag(self.player)


def at_table(match: Match) -> list[Stranger]:
    """Everyone else is named by their seat, so that a deleted name does not live on here."""
    remarks = [ChatMessage(*each) for each in match.talk]
    lines = [
        f"{match.kind}, {match.status}, move {match.ply}, {match.ending or 'no ending'}",
        *(f"Move {n.ply}: seat {n.seat} {n.happening}" for n in load_notes(match)),
        *(f"Seat {each.seat} said: {each.saying}" for each in remarks if each.saying),
    ]
    seats = list(match.seats.all())
    names = get_seat_names([Occupant.from_seat(seat) for seat in seats])
    return [
        Stranger(
            seat.player_id,
            seat.name,
            match.get_absolute_url(),
            "\n".join([f"Seat {seat.number}, out of time {seat.timeouts} times", *lines]),
            names[seat.number],
        )
        for seat in seats
        if seat.player_id
    ]


def on_profile(account: Account) -> Stranger:
    return Stranger(account.player_id, account.username, f"/players/{account.user.username}/", "")


@transaction.atomic
def report(by: UUID, about: Stranger, reason: str, text: str) -> None:
    """It blocks them too. A second report from one place replaces the first."""
    permissions.block(by, about.player, about.name)
    told = {"name": about.name, "reason": reason or Reason.OTHER, "text": text}
    Report.objects.update_or_create(
        by_id=by,
        about_id=about.player,
        place=about.place,
        defaults=told | {"context": about.context, "handled": False},
    )
