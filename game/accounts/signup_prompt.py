"""The offer of an account, to a guest who has something to lose."""

from django.http import HttpRequest

from game.players import preference_cookies
from game.players.identity import get_player_id

from .models import Account

COOKIE, WORD = "declined", "account"


def may_offer(request: HttpRequest) -> bool:
    declined = WORD in request.COOKIES.get(COOKIE, "").split(".")
    return not declined and not Account.objects.filter(player=get_player_id(request)).exists()


def decline(request: HttpRequest) -> None:
    preference_cookies.keep(request, COOKIE, WORD)
