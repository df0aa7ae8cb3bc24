"""All that the site keeps about one player: to download, and to delete."""

from typing import Any
from uuid import UUID

from django.db import transaction

from game.daily import personal as daily
from game.players.models import Player
from game.players.refusals import Refusal
from game.replays import personal as replays
from game.rules import fingerprint
from game.tables.exports import record_document
from game.tables.kinds import KINDS
from game.tables.models import Match, Status
from game.tables.services import erasing
from game.tables.table import Remark

from .profile_matches import Played, own_seats


def export(guest: UUID) -> dict[str, Any]:
    player = Player.objects.filter(id=guest).first()
    seats = own_seats(guest).prefetch_related("match__seats").order_by("match")
    return {
        "name": player.name if player else "",
        "since": player.created_at.isoformat(timespec="seconds") if player else None,
        "matches": [_match_document(Played(seat), guest) for seat in seats.iterator(100)],
        "uploads": replays.export(guest),
        "daily": daily.export(guest),
    }


@transaction.atomic
def erase(guest: UUID) -> None:
    # The daily deal first: it finds a player's attempts by their seats.
    daily.forget(guest)
    erasing.forget(guest)
    Player.objects.filter(id=guest).delete()


def _match_document(played: Played, guest: UUID) -> dict[str, Any]:
    match, seat = played.match, played.seat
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
    if not _is_open(match, guest):
        return document | {"moves_played": match.ply}
    figures = {"caidas": seat.caidas, "limpias": seat.limpias, "accuracy": played.accuracy}
    return document | figures | {"record": record_document(match)}


def _is_open(match: Match, guest: UUID) -> bool:
    """Whether the player could download this record by itself."""
    try:
        KINDS[match.kind].check_access(match, guest)
    except Refusal:
        return False
    return match.status == Status.FINISHED
