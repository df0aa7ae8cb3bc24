"""Whether to suggest an account to a player who has none."""

from django.http import HttpRequest

from game.players import preferences
from game.players.identity import get_player


def may_offer(request: HttpRequest) -> bool:
    player = get_player(request)
    has_declined = "account" in preferences.read(request, preferences.DECLINED).split(".")
    return not has_declined and not (player and player.has_account)


def decline(request: HttpRequest) -> None:
    preferences.save(request, {preferences.DECLINED: "account"})
