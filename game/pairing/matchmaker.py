"""The job that opens tables for seeks.

Every worker runs it, so a table opens only if its seeks are unchanged under the lock.
"""

import random
import uuid
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import reduce
from operator import or_
from statistics import fmean

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from game.jobs.runner import Job
from game.notifications.models import NoticeType
from game.notifications.services import notify
from game.players import permissions
from game.players.locking import lock_players
from game.ratings.scale import SCALES
from game.rules import PRESETS
from game.tables.participants import Occupant
from game.tables.services import creation
from game.web.exceptions import Refusal
from game.web.links import url

from . import grouping, services
from .kinds import Paired, Rated
from .models import Seek
from .notifications import SEEK_TOPIC, notify_seeker, notify_seeking

CLOCK = 30
TIME_TO_ACCEPT = timedelta(seconds=15)
POLL_SECONDS, IDLE_SECONDS = 0.5, 1.5


class SeekChanged(Exception):
    """Another worker, or the player, changed a seek first."""


class Matchmaker(Job):
    def __init__(self) -> None:
        self.alarm = services.ALARM

    def step(self) -> float:
        if settings.FAMILY_ONLY:
            return 3600
        now = timezone.now()
        due = Seek.objects.open().filter(
            since__lte=now, player__barred=False, player__leaving=False
        )
        calls: dict[uuid.UUID | None, list[Seek]] = defaultdict(list)
        for seek in due.select_related("player").defer("player__preferences"):
            calls[seek.call].append(seek)
        free = calls.pop(None, [])
        for called in calls.values():
            with suppress(SeekChanged, Refusal):
                _check_call(called)
        blocks = permissions.blocks_among([seek.pk for seek in free]) if len(free) > 1 else ()
        tables = list(grouping.group_seeks(free, blocks, now))
        # In the same order, all workers would wait for the same locks.
        random.shuffle(tables)
        for seeks in tables:
            with suppress(SeekChanged, Refusal):
                (_open_table if _are_looking(seeks) else _call_to_table)(seeks)
        return POLL_SECONDS if free or calls else IDLE_SECONDS


def _are_looking(seeks: list[Seek]) -> bool:
    return all(seek.looking_until > timezone.now() for seek in seeks)


def _check_call(called: list[Seek]) -> None:
    size, now = called[0].seats, timezone.now()
    paired = all(sum(s.party == seek.party for s in called) == 2 for seek in called if seek.party)
    is_whole = len(called) == size or (
        len(called) > 1 and paired and all(s.with_bots for s in called)
    )
    is_whole = is_whole and not permissions.blocks_among([seek.pk for seek in called])
    is_late = any(seek.called_until and seek.called_until < now for seek in called)
    if is_whole and _are_looking(called):
        _open_table(called)
    elif is_late or not is_whole:
        with _update_seeks(called, call=None):
            for seek in called:
                if is_late and seek.looking_until <= now:
                    services.stop(seek.pk)
                    notify_seeker(seek.pk, NoticeType.SEEK_UNANSWERED)
                else:
                    notify_seeking(seek.pk)


def _call_to_table(seeks: list[Seek]) -> None:
    """Notifies players who are on another page. They accept by opening the waiting page."""
    with _update_seeks(seeks, call=uuid.uuid4(), called_until=timezone.now() + TIME_TO_ACCEPT):
        notify(
            (seek.pk for seek in seeks),
            SEEK_TOPIC,
            NoticeType.RIVALS_FOUND,
            url("seek"),
            values={"seconds": TIME_TO_ACCEPT.seconds},
            lifetime=TIME_TO_ACCEPT,
        )


def _open_table(seeks: list[Seek]) -> None:
    size, rated = seeks[0].seats, seeks[0].rated
    bot = Occupant(level=SCALES[size].nearest_level(fmean(seek.rating for seek in seeks)))
    occupants = [
        Occupant.from_player(s.player, s.name) if s else bot for s in grouping.assign_seats(seeks)
    ]
    with _update_seeks(seeks, call=None):
        record, kind = creation.new_record(PRESETS["clasico"], size), Rated if rated else Paired
        match = creation.open_table(kind.key, record, occupants, clock=CLOCK, public=True)
        player_ids, path = [seek.pk for seek in seeks], match.get_absolute_url()
        Seek.objects.filter(pk__in=player_ids).update(match=match)
        lifetime = timedelta(seconds=CLOCK)
        notify(player_ids, SEEK_TOPIC, NoticeType.MATCH_STARTED, path, lifetime=lifetime)


@contextmanager
def _update_seeks(seeks: list[Seek], **values: object) -> Iterator[None]:
    with transaction.atomic():
        lock_players(*(seek.pk for seek in seeks))
        same = (Q(pk=seek.pk, since=seek.since, call=seek.call) for seek in seeks)
        if Seek.objects.open().filter(reduce(or_, same)).update(**values) < len(seeks):
            raise SeekChanged
        yield
