"""Merges, exports and erases a player's seats and matches."""

from typing import Any
from uuid import UUID

from django.utils.translation import ngettext

from game.players.player_data import MergeConflict, PlayerDataHandler
from game.rules import fingerprint

from .kinds import KINDS
from .models import Match, Seat, Status, Watcher
from .records import export_record
from .seat_stats import SeatStats
from .services import deletion
from .table import load_chat


class SeatData(PlayerDataHandler):
    pointers = [(Seat, "player"), (Watcher, "player")]
    name_lookups = ["seats__name", "watched__name"]

    def summary(self, player_id: UUID) -> list[str]:
        count = Seat.objects.played_by(player_id).count()
        text = ngettext("%(count)s match", "%(count)s matches", count)
        return [text % {"count": count}] if count else []

    def merge_conflicts(self, old: UUID, new: UUID) -> list[MergeConflict]:
        shared = Match.objects.filter(seats__player=old).filter(seats__player=new)
        over = shared.filter(status=Status.FINISHED).count()
        going = shared.count() - over
        playing = ngettext(
            "You both have a seat at %(count)s table. One player cannot have two, so the "
            "guest’s seat would be given up, and a bot would finish its match.",
            "You both have a seat at %(count)s tables. One player cannot have two, so the "
            "guest’s seats would be given up, and a bot would finish their matches.",
            going,
        )
        played = ngettext(
            "You two have played %(count)s match at the same table, so you may be two people. "
            "It would count only for the other seat.",
            "You two have played %(count)s matches at the same table, so you may be two people. "
            "They would count only for the other seat.",
            over,
        )
        counted = [(going, playing), (over, played)]
        return [MergeConflict(text % {"count": count}) for count, text in counted if count]

    def hide_names(self, player_id: UUID) -> None:
        deletion.hide_name(player_id)

    def merge(self, old: UUID, new: UUID) -> None:
        deletion.merge_seats(old, new)

    def export(self, player_id: UUID, document: dict[str, Any]) -> None:
        seats = Seat.objects.filter(player=player_id).select_related("match").order_by("match")
        found = seats.prefetch_related("match__seats").iterator(100)
        document["matches"] = [_export_match(seat, player_id) for seat in found]
        document["watched"] = [
            {
                "code": row.match.code,
                "name": row.name,
                "took_over_seat": row.seat if row.took_over else None,
                "said": _export_chat(row.match, None, row.pk),
            }
            for row in Watcher.objects.filter(player=player_id).select_related("match")
        ]

    def erase(self, player_id: UUID) -> bool:
        return deletion.erase_some_matches(player_id)


def _export_chat(match: Match, seat: int | None, watcher_id: int = 0) -> list[str]:
    return [
        message.text or message.saying
        for message in load_chat(match)
        if message.watcher_id == watcher_id and seat in (None, message.seat)
    ]


def _export_match(seat: Seat, player_id: UUID) -> dict[str, Any]:
    match = seat.match
    document = {
        "code": match.code,
        "kind": match.kind,
        "status": match.status,
        "started": match.created_at.isoformat(timespec="seconds"),
        "rules": match.rules,
        "fingerprint": fingerprint(match.seed),
        "seat": seat.number,
        "name": seat.name,
        "said": _export_chat(match, seat.number),
    }
    # Export the record only if the player could download it from the table.
    if match.status != Status.FINISHED or not KINDS[match.kind].can_view(match, player_id):
        return document | {"moves_played": match.ply}
    figures = {name: getattr(seat, name) for name in SeatStats._fields}
    return document | figures | {"record": export_record(match)}
