"""The offer of an account, to a guest who has something to lose."""

from django.http import HttpRequest

from .. import following
from ..guests import guest_id
from ..models import Account

COOKIE, WORD = "declined", "account"


def may_offer(request: HttpRequest) -> bool:
    declined = WORD in request.COOKIES.get(COOKIE, "").split(".")
    return not declined and not Account.objects.filter(player=guest_id(request)).exists()


def decline(request: HttpRequest) -> None:
    following.keep(request, COOKIE, WORD)
