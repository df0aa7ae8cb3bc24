"""Adds messages to the queue that `SendPushJob` sends, and cancels them."""

from collections.abc import Collection
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from game.jobs.alarms import Alarm

from ..models import PUSH_KINDS, NoticeType, PushMessage, PushSubscription

ALARM = Alarm()
# A page in sight fetches a new notice within this time, which cancels its push. That works across
# workers, and a socket that has died in silence cannot swallow a message.
PAGE_GRACE = timedelta(seconds=1.5)
TEST_LIFETIME = timedelta(minutes=5)


def queue_pushes(
    player_ids: Collection[UUID],
    topic: str,
    type: NoticeType,
    path: str,
    sender: UUID | None,
    expires_at: datetime,
) -> None:
    """Queues a message for each of their devices, if this type of notice is pushed at all."""
    if type in PUSH_KINDS and player_ids:
        subscriptions = PushSubscription.objects.filter(device__player__in=player_ids)
        fields = {"topic": topic, "type": type, "sender": sender, "expires_at": expires_at}
        _queue(list(subscriptions.values_list("pk", flat=True)), path, PAGE_GRACE, **fields)


@transaction.atomic
def queue_test(subscription: PushSubscription) -> None:
    fields = {"type": NoticeType.PUSH_TEST, "expires_at": timezone.now() + TEST_LIFETIME}
    _queue([subscription.pk], reverse("my-notifications"), timedelta(), **fields)


def cancel_pushes(player_id: UUID) -> None:
    """A page in sight has shown the player's notices."""
    theirs = PushMessage.objects.filter(subscription__device__player=player_id)
    _cancel(theirs.exclude(type=NoticeType.PUSH_TEST))


def _queue(subscription_ids: list[UUID], path: str, delay: timedelta, **fields: object) -> None:
    if not subscription_ids:
        return
    _cancel(PushMessage.objects.filter(subscription__in=subscription_ids, path=path))
    due_at = timezone.now() + delay
    PushMessage.objects.bulk_create(
        PushMessage(subscription_id=each, path=path, due_at=due_at, **fields)
        for each in subscription_ids
    )
    transaction.on_commit(lambda: ALARM.ring_at(due_at.timestamp()), robust=True)


def _cancel(messages: QuerySet[PushMessage]) -> None:
    """The rows stay, because one may be on its way, and a tap on it must still lead somewhere."""
    # Reads first: on SQLite, even an update of no rows waits for the write lock.
    if found := list(messages.filter(due_at__isnull=False).values_list("pk", flat=True)):
        dequeue(found)


@transaction.atomic(savepoint=False)
def dequeue(message_ids: list[UUID], **fields: object) -> None:
    rows = PushMessage.objects.filter(pk__in=message_ids)
    # Locked in the job's order, because a deadlock could fail a change to a match.
    list(rows.order_by("pk").select_for_update().values_list("pk"))
    rows.update(due_at=None, **fields)
