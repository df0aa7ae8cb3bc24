"""A player's seats, and the matches that they are in."""

from typing import Any
from uuid import UUID

from django.utils.translation import ngettext

from game.players.player_data import MergeConflict, PlayerDataHandler
from game.rules import fingerprint

from .kinds import KINDS
from .models import Match, Seat, Status, Watcher
from .participants import ChatMessage
from .records import export_record
from .seat_stats import SeatStats
from .services import deletion


class Seats(PlayerDataHandler):
    pointers = [(Seat, "player"), (Watcher, "player")]
    name_lookups = ["seats__name", "watched__name"]

    def summary(self, player: UUID) -> list[str]:
        count = Seat.objects.filter(player=player).count()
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

    def hide_names(self, player: UUID) -> None:
        deletion.hide_name(player)

    def merge(self, old: UUID, new: UUID) -> None:
        deletion.hand_over_seats(old, new)

    def export(self, player: UUID, document: dict[str, Any]) -> None:
        seats = Seat.objects.filter(player=player).select_related("match").order_by("match")
        found = seats.prefetch_related("match__seats").iterator(100)
        document["matches"] = [_match_document(seat, player) for seat in found]
        document["watched"] = [
            {"code": row.match.code, "name": row.name, "said": _said(row.match, None, row.pk)}
            for row in Watcher.objects.filter(player=player).select_related("match")
        ]

    def erase(self, player: UUID) -> bool:
        return deletion.forget_some(player)


def _said(match: Match, seat: int | None, onlooker: int = 0) -> list[str]:
    remarks = (ChatMessage(*remark) for remark in match.talk)
    return [
        r.text or r.saying for r in remarks if r.onlooker == onlooker and seat in (None, r.seat)
    ]


def _match_document(seat: Seat, player: UUID) -> dict[str, Any]:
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
        "said": _said(match, seat.number),
    }
    # Only a record that the player could download by itself.
    if match.status != Status.FINISHED or not KINDS[match.kind].can_view(match, player):
        return document | {"moves_played": match.ply}
    figures = {name: getattr(seat, name) for name in SeatStats._fields}
    return document | figures | {"record": export_record(match)}
