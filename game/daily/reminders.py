"""Reminds players of today's deal, at the hour that each has chosen."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from game.jobs.leases import Lease
from game.jobs.runner import Job
from game.notifications.models import NoticeType, PushSettings
from game.notifications.services import notify, withdraw_notices
from game.web.links import url

from . import clock
from .models import Attempt

TOPIC = "daily"
# Later than this, as after an outage or for a phone that was off, it is no longer the chosen hour.
LIFETIME = timedelta(hours=2)
BATCH = 25
POLL_SECONDS = 20.0
# Between batches, so that moves get their turn to write.
PAUSE_SECONDS = 0.1


class DailyReminderJob(Job):
    def step(self) -> float:
        now, today = timezone.now(), clock.today()
        due = list(PushSettings.objects.filter(daily_due_at__lte=now).order_by("pk")[:BATCH])
        if not due:
            return POLL_SECONDS
        with transaction.atomic():
            claimed = {each.player_id for each in due if _claim(each)}
            begun = Attempt.objects.filter(player__in=claimed, day=today, counted=True)
            notify(
                claimed - set(begun.values_list("player", flat=True)),
                TOPIC,
                NoticeType.DAILY_REMINDER,
                url("daily"),
                lifetime=min(LIFETIME, timedelta(seconds=clock.seconds_left(today))),
            )
        return PAUSE_SECONDS


def withdraw_reminder(player_id: UUID) -> None:
    withdraw_notices(TOPIC, [player_id])


def _claim(settings: PushSettings) -> bool:
    """Schedules the next reminder. Returns whether this worker is to send the one that is due."""
    assert settings.daily_due_at is not None
    row = PushSettings.objects.filter(pk=settings.pk)
    lease = Lease(row, settings.daily_due_at, LIFETIME, "daily_due_at")
    is_on_time = timezone.now() < settings.daily_due_at + LIFETIME
    return lease.release(settings.get_next_reminder()) and is_on_time
