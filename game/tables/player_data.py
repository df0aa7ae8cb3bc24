"""Merges, exports and erases a player's seats and matches."""

from typing import Any
from uuid import UUID

from django.utils.translation import ngettext

from game.players.player_data import MergeConflict, PlayerDataHandler

from .exports import export_chat, export_matches
from .models import Match, Seat, Status, Watcher
from .services import deletion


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
        document["matches"] = export_matches(player_id)
        document["watched"] = [
            {
                "code": row.match.code,
                "name": row.name,
                "took_over_seat": row.seat if row.took_over else None,
                "said": export_chat(row.match, None, row.pk),
            }
            for row in Watcher.objects.filter(player=player_id).select_related("match")
        ]

    def erase(self, player_id: UUID) -> bool:
        return deletion.erase_some_matches(player_id)
