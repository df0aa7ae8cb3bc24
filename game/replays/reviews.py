"""The queue of reviews: asking for one, and the job that works through them."""

import logging
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from game.bots.review import Decision, accuracy
from game.jobs.alarms import Alarm
from game.jobs.leases import Lease
from game.jobs.runner import Job
from game.tables.jobs import pools

from .grading import grade_moves
from .loaders import ReplaySource, build_source
from .models import Retry, Review

logger = logging.getLogger(__name__)

# Few enough that progress shows, a restart loses little, and other reviews get their turn.
CHUNK = 6
# Generous, because on a busy server the pool gets only what live tables leave.
THINKING_SECONDS = 120
# A claimed review falls due again after this, unless its worker is still alive to renew it.
LEASE = timedelta(seconds=9)
# The waits after each failure in a row. After the last, it takes a new request to go on.
BACKOFF = (timedelta(seconds=2), timedelta(seconds=10), timedelta(seconds=30))
# A review asked of another worker, which cannot ring this one's alarm, waits this long at most.
POLL_SECONDS = 3.0

_ALARM = Alarm()


def request_review(source: ReplaySource) -> None:
    """Queues the review, or one that was given up, which keeps what it had done."""
    review, _ = Review.objects.get_or_create(
        **source.review_key, defaults={"due_at": timezone.now()}
    )
    given_up = Review.objects.filter(pk=review.pk, due_at=None, accuracies__isnull=True)
    given_up.update(due_at=timezone.now(), failures=0)
    transaction.on_commit(_ALARM.ring_at)


def first_ply(source: ReplaySource) -> int:
    """Where grading begins: a second try is not judged on the moves that it was opened with."""
    retry = source.match and Retry.objects.filter(match=source.match).first()
    return retry.first_ply if retry else 0


def decisions_by_ply(
    source: ReplaySource, review: Review, only: int | None = None
) -> dict[int, Decision]:
    """What each seat decided for itself, in this match: nobody is graded on a stand-in's move."""
    if only is None:
        stored = dict(enumerate(review.decisions))
    else:
        row = Review.objects.filter(pk=review.pk)
        stored = {only: row.values_list(f"decisions__{only}", flat=True).get()}
    by_bot = source.bot_plies(only)
    decisions = ((ply, Decision.from_json(each)) for ply, each in stored.items() if each)
    return {ply: d for ply, d in decisions if ply not in by_bot or source.occupants[d.seat].level}


class ReviewJob(Job):
    def __init__(self) -> None:
        self.alarm = _ALARM
        # It waits for the pool, which leaves the job's own thread free to renew the lease.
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
            self._grade_some(review, lease)
        except Exception as error:
            # Not its message or traceback, which may quote the cards of today's daily deal.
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

    def _grade_some(self, review: Review, lease: Lease) -> None:
        row = review.match or review.upload
        assert row is not None
        source = build_source(row)
        review.decisions = review.decisions or [None] * first_ply(source)
        start = len(review.decisions)
        thinking = self._waiter.submit(
            lambda: pools.BACKGROUND.run(THINKING_SECONDS, grade_moves, source.record, start, CHUNK)
        )
        while not wait([thinking], LEASE.total_seconds() / 3).done:
            lease.acquire()
        review.decisions += thinking.result()
        if len(review.decisions) == len(source.record.moves):
            decisions = list(decisions_by_ply(source, review).values())
            review.accuracies = [accuracy(decisions, seat) for seat in range(source.record.seats)]
