"""Deleting a player: access ends at once, and the rows go in steps that stop no other table."""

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
# Enough for most players to be gone before they get the answer.
STEPS_AT_ONCE = 3
# A pause between steps, so that a long deletion does not slow down play.
PAUSE_SECONDS = 0.1


def erase(player: UUID) -> None:
    with transaction.atomic():
        lock_players(player)
        Player.objects.filter(id=player).update(leaving=True, name="", own_name="", preferences={})
        Device.objects.get_or_create(key=player, defaults={"player_id": player})
        player_erased.send(Player, player=player)
        devices.end(player, Device.objects.all())
        User.objects.filter(account__player=player).delete()
    if not any(take_step(player) for _ in range(STEPS_AT_ONCE)):
        ALARM.ring_at()


def take_step(player: UUID) -> bool:
    """True if the player is gone."""
    if not all(handler.erase(player) for handler in reversed(HANDLERS)):
        return False
    Player.objects.filter(id=player).delete()
    return True


class Erasures(Job):
    def __init__(self) -> None:
        self.alarm = ALARM

    def step(self) -> float:
        player = Player.objects.filter(leaving=True).values_list("id", flat=True).first()
        if player is None:
            return 60
        take_step(player)
        return PAUSE_SECONDS
