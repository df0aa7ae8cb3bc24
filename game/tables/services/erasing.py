"""Takes a person, or only their name and words, out of the matches that others keep."""

from contextlib import suppress
from uuid import UUID

from ..kinds import KINDS
from ..loaders import NoSuchTable
from ..models import Match, Presence, Status
from .editing import editing
from .seating import vacate


def hide_name(player: UUID) -> None:
    for code in _codes(player):
        with editing(code) as draft:
            seat = draft.seat_of(player)
            seat.name = ""
            seat.save(update_fields=["name"])
            draft.match.talk = [remark for remark in draft.match.talk if remark[1] != seat.number]
            draft.save("talk")


def forget(player: UUID) -> None:
    """Deletes the matches that were theirs alone. Others stay whole, and a bot plays their seat."""
    hide_name(player)
    Presence.objects.filter(guest=player).delete()
    for code in _codes(player):
        with editing(code) as draft:
            seat = draft.seat_of(player)
            shared = any(other.player_id not in (None, player) for other in draft.seats)
            if not (shared and KINDS[draft.match.kind].live):
                draft.match.delete()
            elif draft.match.status == Status.WAITING:
                vacate(draft, seat)
            else:
                seat.player, seat.covered, seat.away_since = None, False, None
                seat.save(update_fields=["player", "covered", "away_since"])
                draft.save()


def unlist(code: str) -> None:
    """For an operator, who has no seat."""
    with editing(code) as draft:
        if draft.match.status == Status.WAITING:
            draft.match.public = False
            draft.save("public")


def close_room(code: str, version: int) -> bool:
    """Deletes a waiting room, unless it has changed since that version."""
    with suppress(NoSuchTable), editing(code) as draft:
        if (draft.match.status, draft.match.version) == (Status.WAITING, version):
            draft.match.delete()
            return True
    return False


def _codes(player: UUID) -> list[str]:
    return list(Match.objects.filter(seats__player=player).values_list("code", flat=True))
