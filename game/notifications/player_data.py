from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import ngettext

from game.players.player_data import PlayerDataHandler

from .models import Notice, PushMessage, PushSettings, PushSubscription
from .push.endpoints import get_origin
from .push.subscriptions import MAX_SUBSCRIPTIONS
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


class PushData(PlayerDataHandler):
    """A subscription belongs to a Device, and moves with it in a merge."""

    pointers = [(PushSettings, "player")]
    merges_last = True

    def summary(self, player_id: UUID) -> list[str]:
        count = _subscriptions(player_id).count()
        text = ngettext(
            "notifications on %(count)s device", "notifications on %(count)s devices", count
        )
        return [text % {"count": count}] if count else []

    def merge(self, old: UUID, new: UUID) -> None:
        if not PushSettings.objects.filter(player=new).exists():
            PushSettings.objects.filter(player=old).update(player=new)
        PushMessage.objects.filter(sender=old).update(sender=new)
        for extra in list(_subscriptions(new).order_by("-created_at"))[MAX_SUBSCRIPTIONS:]:
            extra.delete()

    def export(self, player_id: UUID, document: dict[str, Any]) -> None:
        """Endpoints and keys are secrets, and are left out."""
        saved = PushSettings.objects.filter(player=player_id)
        fields = ("muted_kinds", "zone", "quiet_from", "quiet_until", "daily_hour")
        sent = PushMessage.objects.filter(subscription__device__player=player_id)
        document["notifications"] = {
            "settings": saved.values(*fields).first(),
            "devices": [
                {
                    "browser": each.device.agent,
                    "service": get_origin(each.endpoint),
                    "since": each.created_at.isoformat(timespec="seconds"),
                }
                for each in _subscriptions(player_id).select_related("device")
            ],
            "sent": [
                {"type": each.type, "at": each.sent_at.isoformat(timespec="seconds")}
                for each in sent.order_by("sent_at")
                if each.sent_at
            ],
        }

    def erase(self, player_id: UUID) -> bool:
        _subscriptions(player_id).delete()
        PushSettings.objects.filter(player=player_id).delete()
        PushMessage.objects.filter(sender=player_id).update(sender=None)
        return True


def _subscriptions(player_id: UUID) -> QuerySet[PushSubscription]:
    return PushSubscription.objects.filter(device__player=player_id)
