"""The background job that computes reviews."""

import logging
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from game.bots.review import accuracy, grade_moves
from game.jobs.alarms import Alarm
from game.jobs.leases import Lease
from game.jobs.runner import Job
from game.tables.jobs import pools

from .loaders import ReplaySource, build_source
from .models import Review

logger = logging.getLogger(__name__)

# Moves graded at a time. A small chunk shows progress, survives restarts and lets reviews
# alternate.
CHUNK = 6
# The timeout is long, because live matches have priority on a busy server.
THINKING_SECONDS = 120
# Another worker may take over a review if its lease is not renewed within this time.
LEASE = timedelta(seconds=9)
# The delay after each consecutive failure. After the last one, a player must ask again.
BACKOFF = (timedelta(seconds=2), timedelta(seconds=10), timedelta(seconds=30))
# The alarm only works within one process, so the job polls for requests made in other workers.
POLL_SECONDS = 3.0

_ALARM = Alarm()


def request_review(source: ReplaySource) -> None:
    """Queues a review. A failed review is queued again and keeps its progress."""
    review, _ = Review.objects.get_or_create(
        **source.review_key, defaults={"due_at": timezone.now()}
    )
    given_up = Review.objects.filter(pk=review.pk, due_at=None, accuracies__isnull=True)
    given_up.update(due_at=timezone.now(), failures=0)
    transaction.on_commit(_ALARM.ring_at)


class ReviewJob(Job):
    def __init__(self) -> None:
        self.alarm = _ALARM
        # This thread waits for the process pool, so that the job's thread can renew the lease.
        self._waiter = ThreadPoolExecutor(1, thread_name_prefix="review")

    def step(self) -> float:
        due = Review.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
        review = due.select_related("match", "upload").first()
        if review is None:
            return POLL_SECONDS
        lease = Lease(Review.objects.filter(pk=review.pk), review.due_at, LEASE)
        if not lease.acquire():
            return 0
        try:
            self._grade_chunk(review, lease)
        except Exception as error:
            # Log only the type: the message or traceback may contain cards of today's daily deal.
            logger.error("Review %s failed: %s", review.pk, type(error).__name__)
            may_go_on = review.failures < len(BACKOFF)
            due_at = timezone.now() + BACKOFF[review.failures] if may_go_on else None
            lease.release(due_at, failures=review.failures + 1)
        else:
            due_at = None if review.is_done else timezone.now()
            lease.release(
                due_at, decisions=review.decisions, accuracies=review.accuracies, failures=0
            )
        return 0

    def _grade_chunk(self, review: Review, lease: Lease) -> None:
        row = review.match or review.upload
        assert row is not None
        source = build_source(row)
        review.decisions = review.decisions or [None] * source.first_ply
        start = len(review.decisions)
        thinking = self._waiter.submit(
            lambda: pools.BACKGROUND.run(THINKING_SECONDS, grade_moves, source.record, start, CHUNK)
        )
        while not wait([thinking], LEASE.total_seconds() / 3).done:
            lease.acquire()
        review.decisions += thinking.result()
        if len(review.decisions) == len(source.record.moves):
            decisions = list(source.get_decisions(review).values())
            review.accuracies = [accuracy(decisions, seat) for seat in range(source.record.seats)]
