"""The job that sends the queued pushes. It never waits for a push service."""

import atexit
import logging
from concurrent.futures import Future
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from http import HTTPStatus
from typing import TYPE_CHECKING
from uuid import UUID

from django.db import transaction
from django.db.models import Min, QuerySet
from django.utils import timezone

from game.jobs.leases import Lease
from game.jobs.runner import Job

from ..models import PushMessage, PushSubscription
from . import endpoints
from .payloads import build_push
from .policy import Policy
from .queue import ALARM, dequeue

if TYPE_CHECKING:
    from .client import PushClient, Reply

logger = logging.getLogger(__name__)

# Longer than the client's timeout.
LEASE = timedelta(seconds=30)
# Each batch is one write transaction, for which moves may have to wait.
BATCH = 25
MAX_IN_FLIGHT = 500
# Finds the messages of a worker that has died.
POLL_SECONDS = 5.0
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 2, 60


@dataclass(frozen=True, slots=True)
class Attempt:
    message: PushMessage
    lease: Lease
    reply: Future["Reply"]


class SendPushJob(Job):
    def __init__(self) -> None:
        self.alarm = ALARM
        #: By subscription. A device gets one message at a time, so that they arrive in order.
        self.in_flight: dict[UUID, Attempt] = {}

    @cached_property
    def client(self) -> "PushClient":
        from .client import PushClient

        client = PushClient()
        atexit.register(client.close)
        return client

    def step(self) -> float:
        self._save_replies()
        if len(self.in_flight) >= MAX_IN_FLIGHT:
            return POLL_SECONDS
        due_at = self._waiting().aggregate(first=Min("due_at"))["first"]
        if due_at is None:
            return POLL_SECONDS
        # The first use imports the libraries, which is best done while the message is not yet due.
        client = self.client
        if (seconds := (due_at - timezone.now()).total_seconds()) > 0:
            return float(min(seconds, POLL_SECONDS))
        self._send_batch(client)
        return 0

    def _waiting(self) -> QuerySet[PushMessage]:
        # The join leaves out the messages of a subscription that has been deleted.
        queued = PushMessage.objects.filter(due_at__isnull=False, subscription__device__ended=False)
        return queued.exclude(subscription__in=list(self.in_flight))

    def _send_batch(self, client: "PushClient") -> None:
        now = timezone.now()
        due = self._waiting().filter(due_at__lte=now).order_by("due_at")
        oldest: dict[UUID, PushMessage] = {}
        for message in due.select_related("subscription__device__player")[:BATCH]:
            oldest.setdefault(message.subscription_id, message)
        # Sorted, so that two workers lock the rows in the same order.
        messages = sorted(oldest.values(), key=lambda each: each.pk)
        policy, claimed = Policy(messages, now), []
        with transaction.atomic():
            for message in messages:
                lease = Lease(PushMessage.objects.filter(pk=message.pk), message.due_at, LEASE)
                retry_at = message.subscription.retry_at
                if (notice := policy.get_notice_to_send(message)) is None:
                    lease.release(None)
                elif retry_at and retry_at > now:
                    lease.release(retry_at)
                elif lease.acquire():
                    claimed.append((message, notice, lease))
        for message, notice, lease in claimed:
            reply = client.send(build_push(message, notice))
            self.in_flight[message.subscription_id] = Attempt(message, lease, reply)
            reply.add_done_callback(lambda _: self.alarm.ring_at())

    def _save_replies(self) -> None:
        done = [each for each in self.in_flight.values() if each.reply.done()]
        sent = []
        for attempt in done:
            if error := attempt.reply.exception():
                # Only the error's type is logged, because its text can quote the endpoint.
                logger.error("A push could not be made, and was dropped: %s", type(error).__name__)
                attempt.lease.release(None)
            elif 200 <= (attempt.reply.result().status or 0) < 300:
                sent.append(attempt.message.pk)
            else:
                _handle_failure(attempt, attempt.reply.result())
        if sent:
            dequeue(sent, sent_at=timezone.now())
        for attempt in done:
            del self.in_flight[attempt.message.subscription_id]


def _handle_failure(attempt: Attempt, reply: "Reply") -> None:
    message, status, now = attempt.message, reply.status, timezone.now()
    endpoint = message.subscription.endpoint
    # The browser may have subscribed again since, with another endpoint.
    subscription = PushSubscription.objects.filter(pk=message.subscription_id, endpoint=endpoint)
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        attempt.lease.release(None)
        subscription.delete()
        return
    logger.warning("A push to %s got %s.", endpoints.get_origin(endpoint), status or "no answer")
    if status is None or status == HTTPStatus.TOO_MANY_REQUESTS or status >= 500:
        backoff = min(FIRST_RETRY_SECONDS * 2**message.failures, LONGEST_RETRY_SECONDS)
        due_at = now + timedelta(seconds=max(backoff, reply.retry_after))
        if reply.retry_after:
            subscription.update(retry_at=now + timedelta(seconds=reply.retry_after))
        attempt.lease.release(due_at, failures=message.failures + 1)
    else:
        attempt.lease.release(None)
