"""Limits password guesses without ever locking the owner out.

A browser that has signed in before has a limit of its own, which nobody else can use up. A recovery
code is too long to guess, so wrong ones are limited only by IP address.
"""

import secrets
from hashlib import sha256

from django.core.signing import BadSignature, Signer
from django.http import HttpRequest
from django.utils.translation import gettext_noop

from game.players.identity import get_identity
from game.players.throttling import client_ip, throttle

from .models import Account

COOKIE = "known"
SECONDS = 600
PER_BROWSER = PER_ACCOUNT_AND_IP = 10
PER_IP = 100
PER_ACCOUNT = 30
_TOO_MANY = gettext_noop("Too many tries. Wait ten minutes, or use your recovery code.")
_WAIT = gettext_noop("That is too many at once. Wait a few minutes and try again.")


def count(request: HttpRequest, username: str, account: Account | None) -> None:
    """Call it before checking the password, so that simultaneous guesses are all counted."""
    if browser := account and _known_browser(request, account):
        shares = {browser: PER_BROWSER}
    else:
        name, network = sha256(username.encode()).hexdigest()[:20], client_ip(request)
        shares = {
            f"{name}@{network}": PER_ACCOUNT_AND_IP,
            network: PER_IP,
            name: PER_ACCOUNT,
        }
    throttle("passwords", shares, SECONDS, _TOO_MANY)


def count_recovery(request: HttpRequest) -> None:
    throttle("recoveries", {client_ip(request): PER_IP}, SECONDS, _WAIT)


def trust(request: HttpRequest, account: Account) -> None:
    """Gives this browser its own limit. The cookie stays after signing out, and gives no access."""
    get_identity(request).cookies[COOKIE] = _signer(account).sign(secrets.token_hex(8))


def _known_browser(request: HttpRequest, account: Account) -> str:
    try:
        return _signer(account).unsign(request.COOKIES.get(COOKIE, ""))
    except BadSignature:
        return ""


def _signer(account: Account) -> Signer:
    return Signer(salt=f"{COOKIE}:{account.user.password}")
