"""Sends mail from a background job, so that no request waits for the mail server."""

import logging
from datetime import timedelta

from django.core.mail import send_mail
from django.utils import timezone

from game.jobs.alarms import Alarm
from game.jobs.leases import Lease
from game.jobs.runner import Job

from .models import OutgoingMail

logger = logging.getLogger(__name__)

ALARM = Alarm()
LEASE = timedelta(minutes=2)
FIRST_RETRY = timedelta(seconds=10)
# The link in a mail works for an hour, and its reader needs some of that.
GIVE_UP_AFTER = timedelta(minutes=30)


def queue_mail(mails: list[OutgoingMail]) -> None:
    OutgoingMail.objects.bulk_create(mails)
    ALARM.ring_at()


class SendMailJob(Job):
    def __init__(self) -> None:
        self.alarm = ALARM

    def step(self) -> float:
        mail = OutgoingMail.objects.order_by("due_at").first()
        if mail is None:
            return 60
        now = timezone.now()
        if mail.due_at > now:
            return (mail.due_at - now).total_seconds()
        row = OutgoingMail.objects.filter(pk=mail.pk)
        lease = Lease(row, mail.due_at, LEASE)
        if not lease.acquire():
            return 0
        age = now - mail.created_at
        if age > GIVE_UP_AFTER:
            logger.error("A mail could not be sent in time, and was dropped.")
            row.delete()
        elif not mail.to or _send(mail):
            row.delete()
        else:
            # Waiting as long as the mail is old doubles the pause after each failure.
            lease.release(timezone.now() + max(age, FIRST_RETRY))
        return 0


def _send(mail: OutgoingMail) -> bool:
    try:
        send_mail(f"Cuarenta: {mail.subject}", mail.body, None, [mail.to])
    except OSError as error:
        # Only the error's type is logged, because its text can quote the recipient.
        logger.error("A mail could not be sent, and will be tried again: %s", type(error).__name__)
        return False
    return True
