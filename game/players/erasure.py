"""Deletes a player's data. Access ends at once, and a job deletes the rows in short steps."""

from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from django.dispatch import Signal

from game.jobs.alarms import Alarm
from game.jobs.runner import Job

from . import devices
from .locking import lock_players
from .models import Device, Player
from .player_data import HANDLERS

#: Sent with `player`, the id, in the transaction that ends the player's access.
player_erased = Signal()

ALARM = Alarm()
# Enough to delete most players completely within the request.
STEPS_AT_ONCE = 3
# A pause between steps, so that a long deletion does not slow down play.
PAUSE_SECONDS = 0.1


def erase(player_id: UUID) -> None:
    with transaction.atomic():
        lock_players(player_id)
        Player.objects.filter(id=player_id).update(
            leaving=True, name="", own_name="", preferences={}
        )
        Device.objects.get_or_create(key=player_id, defaults={"player_id": player_id})
        player_erased.send(Player, player=player_id)
        devices.end(player_id, Device.objects.all())
        User.objects.filter(account__player=player_id).delete()
    if not any(take_step(player_id) for _ in range(STEPS_AT_ONCE)):
        ALARM.ring_at()


def take_step(player_id: UUID) -> bool:
    """Deletes some rows. Returns whether the player is now gone."""
    if not all(handler.erase(player_id) for handler in reversed(HANDLERS)):
        return False
    Player.objects.filter(id=player_id).delete()
    return True


class ErasureJob(Job):
    def __init__(self) -> None:
        self.alarm = ALARM

    def step(self) -> float:
        player_id = Player.objects.filter(leaving=True).values_list("id", flat=True).first()
        if player_id is None:
            return 60
        take_step(player_id)
        return PAUSE_SECONDS
