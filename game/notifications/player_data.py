from typing import Any
from uuid import UUID

from django.db.models import Q

from game.players.player_data import PlayerDataHandler

from .models import Notice
from .services import delete_notices


class NoticeData(PlayerDataHandler):
    pointers = []
    merges_last = True

    def hide_names(self, player_id: UUID) -> None:
        delete_notices(Notice.objects.filter(about=player_id))

    def merge(self, old: UUID, new: UUID) -> None:
        topics = Notice.objects.filter(to=new).values("topic")
        Notice.objects.filter(to=old).exclude(topic__in=topics).update(to=new)
        Notice.objects.filter(about=old).update(about=new)

    def export(self, player_id: UUID, document: dict[str, Any]) -> None:
        """Notices only report what other rows hold."""

    def erase(self, player_id: UUID) -> bool:
        delete_notices(Notice.objects.filter(Q(to=player_id) | Q(about=player_id)))
        return True
