"""A player's seats, and the matches that they are in."""

from typing import Any
from uuid import UUID

from game.players.personal import Holdings
from game.rules import fingerprint
from game.web.refusals import Refusal

from .kinds import KINDS
from .models import Match, Seat, Status
from .records import record_document
from .services import erasing
from .table import Remark


class Seats(Holdings):
    pointers = [(Seat, "player")]

    def merge(self, old: UUID, new: UUID) -> None:
        erasing.hand_over_seats(old, new)

    def export(self, player: UUID, document: dict[str, Any]) -> None:
        seats = Seat.objects.filter(player=player).select_related("match").order_by("match")
        found = seats.prefetch_related("match__seats").iterator(100)
        document["matches"] = [_match_document(seat, player) for seat in found]

    def erase(self, player: UUID) -> None:
        erasing.forget(player)


def _match_document(seat: Seat, player: UUID) -> dict[str, Any]:
    match = seat.match
    remarks = (Remark(*remark) for remark in match.talk)
    document = {
        "code": match.code,
        "kind": match.kind,
        "status": match.status,
        "started": match.created_at.isoformat(timespec="seconds"),
        "rules": match.rules,
        "fingerprint": fingerprint(match.seed),
        "seat": seat.number,
        "name": seat.name,
        "said": [remark.text or remark.saying for remark in remarks if remark.seat == seat.number],
    }
    if not _is_open(match, player):
        return document | {"moves_played": match.ply}
    figures = {"caidas": seat.caidas, "limpias": seat.limpias}
    return document | figures | {"record": record_document(match)}


def _is_open(match: Match, player: UUID) -> bool:
    """Whether the player could download this record by itself."""
    try:
        KINDS[match.kind].check_access(match, player)
    except Refusal:
        return False
    return match.status == Status.FINISHED
