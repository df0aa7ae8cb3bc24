"""Seats seekers. Every worker runs it: a table opens only if its seeks have not changed."""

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
from game.players import permissions
from game.players.locking import lock_players
from game.ratings.scale import SCALES
from game.rules import PRESETS
from game.tables.participants import Occupant
from game.tables.services import creation
from game.web.exceptions import Refusal

from . import grouping, notifications, services
from .kinds import Paired, Rated
from .models import Seek

CLOCK = 30
TO_ACCEPT = timedelta(seconds=15)
POLL_SECONDS, IDLE_SECONDS = 0.5, 1.5


class Changed(Exception):
    """Another worker, or the seeker, got there first."""


class Matchmaker(Job):
    def __init__(self) -> None:
        self.alarm = services.ALARM

    def step(self) -> float:
        if settings.FAMILY_ONLY:
            return 3600
        now = timezone.now()
        due = services.open_seeks().filter(
            since__lte=now, player__barred=False, player__leaving=False
        )
        calls: dict[uuid.UUID | None, list[Seek]] = defaultdict(list)
        for seek in due.select_related("player").defer("player__preferences"):
            calls[seek.call].append(seek)
        free = calls.pop(None, [])
        for called in calls.values():
            with suppress(Changed, Refusal):
                _follow_up(called)
        blocks = permissions.blocks_among([seek.pk for seek in free]) if len(free) > 1 else ()
        tables = list(grouping.tables_for(free, blocks, now))
        # Workers that went in one order would queue for the same tables.
        random.shuffle(tables)
        for seeks in tables:
            with suppress(Changed, Refusal):
                (_seat if _are_looking(seeks) else _call)(seeks)
        return POLL_SECONDS if free or calls else IDLE_SECONDS


def _are_looking(seeks: list[Seek]) -> bool:
    return all(seek.looking_until > timezone.now() for seek in seeks)


def _follow_up(called: list[Seek]) -> None:
    size, now = called[0].seats, timezone.now()
    paired = all(sum(s.party == seek.party for s in called) == 2 for seek in called if seek.party)
    is_whole = len(called) == size or (
        len(called) > 1 and paired and all(s.with_bots for s in called)
    )
    is_late = any(seek.called_until and seek.called_until < now for seek in called)
    if is_whole and _are_looking(called):
        _seat(called)
    elif is_late or not is_whole:
        with _changing(called, call=None):
            for seek in called:
                if is_late and seek.looking_until <= now:
                    services.stop(seek.pk)
                    notifications.did_not_answer(seek.pk)
                else:
                    notifications.still_looking(seek.pk)


def _call(seeks: list[Seek]) -> None:
    """Whoever opens the waiting page has accepted."""
    with _changing(seeks, call=uuid.uuid4(), called_until=timezone.now() + TO_ACCEPT):
        notifications.rivals_are_here(seeks, TO_ACCEPT)


def _seat(seeks: list[Seek]) -> None:
    size, rated = seeks[0].seats, seeks[0].rated
    bot = Occupant(level=SCALES[size].nearest_level(fmean(seek.rating for seek in seeks)))
    occupants = [
        Occupant.from_player(s.player, s.name) if s else bot for s in grouping.seating(seeks)
    ]
    with _changing(seeks, call=None):
        record, kind = creation.new_record(PRESETS["clasico"], size), Rated if rated else Paired
        match = creation.open_table(kind.key, record, occupants, clock=CLOCK, public=True)
        Seek.objects.filter(pk__in=[seek.pk for seek in seeks]).update(match=match)
        notifications.match_has_started(seeks, match)


@contextmanager
def _changing(seeks: list[Seek], **values: object) -> Iterator[None]:
    with transaction.atomic():
        lock_players(*(seek.pk for seek in seeks))
        same = (Q(pk=seek.pk, since=seek.since, call=seek.call) for seek in seeks)
        if services.open_seeks().filter(reduce(or_, same)).update(**values) < len(seeks):
            raise Changed
        yield
