"""Begins an attempt at a day's deal, and saves its result."""

from datetime import date

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from game.players.locking import lock_players
from game.players.models import Player
from game.tables.models import Match
from game.tables.participants import Occupant
from game.tables.services import creation
from game.tables.table import Table

from . import clock, jobs, reminders
from .models import Attempt, Day, MarginCount, WorldListChoice
from .results import get_margin, scores_by_deal
from .seeds import OPPONENT, record_for

COUNTED, PRACTICE = "daily", "practice"


def get_or_create_day(when: date) -> Day:
    if day := Day.objects.filter(date=when).first():
        return day
    record = record_for(when, settings.DAILY_KEY)
    fields = {
        "seed": record.seed,
        "rules": record.rules.options(),
        "dealer": record.dealer,
        "opponent": OPPONENT,
        "par_due_at": timezone.now(),
    }
    day, _ = Day.objects.get_or_create(date=when, defaults=fields)
    transaction.on_commit(jobs.ALARM.ring_at)
    return day


def begin(player: Player, when: date | None = None, practise: bool = False) -> Match:
    """The player's table for that day, or for today. An unfinished attempt is always resumed.

    After a finished counted attempt, a new match is opened only with `practise`.
    """
    today = clock.today()
    day = get_or_create_day(when or today)
    with transaction.atomic():
        # With two tabs, the second waits here and then finds the match of the first.
        lock_players(player.id)
        mine = Attempt.objects.filter(player=player, day=day)
        first = mine.filter(counted=True).first()
        if first and not (first.is_finished and practise):
            return first.match
        counted = first is None and day.date == today
        if not counted and (unfinished := mine.filter(margin=None).first()):
            return unfinished.match
        # The seat has no name: each circle knows the player by the name that they gave there.
        occupants = [Occupant(player.id, portrait=player.portrait), Occupant(level=day.opponent)]
        match = creation.open_table(COUNTED if counted else PRACTICE, day.record(), occupants)
        Attempt.objects.create(day=day, player=player, match=match, counted=counted)
        if counted:
            reminders.withdraw_reminder(player.id)
        return match


def finish(match: Match, table: Table) -> None:
    assert table.snapshot is not None
    if (attempt := Attempt.objects.filter(match=match).first()) is None:
        return
    attempt.margin = get_margin(table.snapshot.state)
    attempt.progress = scores_by_deal(match.record())
    attempt.finished_at = match.finished_at
    if attempt.counted:
        attempt.listed = not WorldListChoice.objects.filter(
            player=attempt.player_id, listed=False
        ).exists()
        tally, _ = MarginCount.objects.get_or_create(day_id=attempt.day_id, margin=attempt.margin)
        MarginCount.objects.filter(pk=tally.pk).update(players=F("players") + 1)
    attempt.save()


@transaction.atomic
def set_listed(player: Player, name: str) -> None:
    """Puts the player on the world list by that name or, without one, takes them off it."""
    lock_players(player.id)
    listed = bool(name)
    WorldListChoice.objects.update_or_create(
        player=player, defaults={"listed": listed, "name": name}
    )
    player.attempts.filter(counted=True, margin__isnull=False).update(listed=listed)
