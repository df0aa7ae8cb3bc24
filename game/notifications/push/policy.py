"""Decides, just before each attempt, whether a queued message is still to be sent."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Q

from game.players.models import Block

from ..models import PUSH_KINDS, Notice, NoticeType, PushMessage, PushSettings
from . import endpoints

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
#: One sender cannot send a device the same type of message twice within this time.
REPEAT_AFTER = timedelta(minutes=2)
#: The most messages that one device gets in each period: from one sender, and from all.
LIMITS = {HOUR: (4, 20), DAY: (12, 60)}


class Policy:
    """Reads what it needs for a batch of messages in four queries."""

    def __init__(self, messages: Sequence[PushMessage], now: datetime) -> None:
        self._now = now
        players = {each.subscription.device.player_id for each in messages}
        senders = {each.sender for each in messages if each.sender}
        notices = Notice.objects.filter(to__in=players, topic__in={each.topic for each in messages})
        self._notices = {(each.to, each.topic, each.expires_at): each for each in notices}
        self._settings = PushSettings.objects.in_bulk(players)
        blocks = Block.objects.filter(
            Q(player__in=players, other__in=senders) | Q(player__in=senders, other__in=players)
        )
        self._blocks = set(map(frozenset, blocks.values_list("player", "other")))
        self._sent: dict[UUID, list[PushMessage]] = defaultdict(list)
        subscriptions = {each.subscription_id for each in messages}
        recent = PushMessage.objects.filter(subscription__in=subscriptions, sent_at__gt=now - DAY)
        for each in recent.exclude(type=NoticeType.PUSH_TEST):
            self._sent[each.subscription_id].append(each)

    def get_notice_to_send(self, message: PushMessage) -> Notice | None:
        """None if the message must be dropped."""
        subscription, player_id = message.subscription, message.subscription.device.player_id
        # The operator may have taken the origin out of the settings since it was accepted.
        is_reachable = endpoints.is_allowed(subscription.endpoint) and not subscription.lent_to
        if not is_reachable or message.expires_at <= self._now:
            return None
        if message.type == NoticeType.PUSH_TEST:
            return Notice(type=message.type)
        settings = self._settings.get(player_id) or PushSettings()
        if (
            PUSH_KINDS[NoticeType(message.type)] in settings.muted_kinds
            or settings.is_quiet_at(self._now)
            or frozenset((player_id, message.sender)) in self._blocks
            or self._is_too_often(message)
        ):
            return None
        # A notice that was withdrawn is gone, and one that was replaced expires at another time.
        return self._notices.get((player_id, message.topic, message.expires_at))

    def _is_too_often(self, message: PushMessage) -> bool:
        sent = self._sent[message.subscription_id]
        from_source = [each for each in sent if _source(each) == _source(message)]
        repeats = [each for each in from_source if each.type == message.type]
        return self._count(repeats, REPEAT_AFTER) > 0 or any(
            self._count(from_source, period) >= most_from_one or self._count(sent, period) >= most
            for period, (most_from_one, most) in LIMITS.items()
        )

    def _count(self, sent: Sequence[PushMessage], period: timedelta) -> int:
        """How many were sent within the last `period`."""
        return sum(1 for each in sent if each.sent_at and each.sent_at > self._now - period)


def _source(message: PushMessage) -> object:
    """A message that no one player caused counts against its topic, such as a tournament."""
    return message.sender or message.topic
