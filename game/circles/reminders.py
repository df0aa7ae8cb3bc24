"""Reminds a circle's members 15 minutes before its weekly time."""

from datetime import UTC, datetime

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from game.jobs.leases import Lease
from game.jobs.runner import Job
from game.notifications.models import NoticeType

from .calendars import LENGTH, REMINDER, next_time
from .models import CircleSettings
from .seating import notify_absent_members
from .services import REMINDER_ALARM

POLL_SECONDS = 10.0


class CircleReminderJob(Job):
    def __init__(self) -> None:
        self.alarm = REMINDER_ALARM

    def step(self) -> float:
        now = timezone.now()
        weekly = CircleSettings.objects.filter(weekday__isnull=False, time__isnull=False)
        due = weekly.filter(Q(reminder_due_at=None) | Q(reminder_due_at__lte=now))
        if (settings := due.select_related("circle").first()) is None:
            return POLL_SECONDS
        start = _start_after(settings, now)
        is_soon = start - REMINDER <= now
        following = _start_after(settings, start) if is_soon else start
        row = weekly.filter(pk=settings.pk, revision=settings.revision)
        lease = Lease(row, settings.reminder_due_at, REMINDER, "reminder_due_at")
        with transaction.atomic():
            if lease.release(following - REMINDER) and is_soon:
                circle = settings.circle
                notify_absent_members(
                    circle, circle.reminder_topic, NoticeType.CIRCLE_REMINDER, lifetime=start - now
                )
        return 0


def _start_after(settings: CircleSettings, moment: datetime) -> datetime:
    start = next_time(settings, moment + LENGTH)
    assert start is not None
    return start.astimezone(UTC)
