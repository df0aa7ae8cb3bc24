"""Creating an account, signing in, and changing its password and recovery code."""

import secrets
from hashlib import sha256

from django.contrib.auth import authenticate
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from game.players import devices, preferences
from game.players.identity import get_or_create_player, get_player_id
from game.players.locking import lock_players
from game.players.models import Device, Transfer
from game.players.names import folded
from game.web.codes import ALPHABET, normalize_code
from game.web.exceptions import Refusal

from . import login_throttle
from .models import Account

CODE_LENGTH = 20


def account_of(request: HttpRequest) -> Account | None:
    return Account.objects.for_player(get_player_id(request))


def create(request: HttpRequest, username: str, password: str, ticket: str) -> str:
    """Gives the current player an account. Returns its recovery code."""
    if account := account_of(request):
        if code := _repeated_code(account, ticket, password):
            return code
        message = _("You already have an account, %(name)s.")
        raise Refusal(message % {"name": account.username}, 409)
    # Hashing is slow, so it is done before any lock is taken.
    user = User(username=folded(username), password=make_password(password))
    player = get_or_create_player(request)
    try:
        with transaction.atomic():
            lock_players(player.id)
            user.save()
            devices.register(request, player)
            preferences.save_guessed_language(request)
            account = Account(player=player, user=user, username=username)
            code = _set_code(account, ticket)
            account.save(force_insert=True)
    except IntegrityError:
        if (account := account_of(request)) and (same := _repeated_code(account, ticket, password)):
            return same
        raise Refusal(
            _("That username is taken. Choose another, or sign in."), 409, "username"
        ) from None
    login_throttle.trust(request, account)
    return code


def sign_in(request: HttpRequest, username: str, password: str) -> Account:
    account = Account.objects.by_username(username)
    login_throttle.count(request, folded(username), account)
    user = authenticate(request, username=folded(username), password=password)
    if account is None or user != account.user:
        raise Refusal(_("That username and password do not match. Check both."), 403)
    assert isinstance(user, User)
    account.user = user
    with transaction.atomic():
        _lock_unchanged(account)
        devices.sign_in(request, account.player)
    login_throttle.trust(request, account)
    return account


def check_password(request: HttpRequest, account: Account, password: str) -> None:
    """Guards a change that someone who has only borrowed the phone must not make."""
    login_throttle.count(request, account.user.username, account)
    if not account.user.check_password(password):
        raise Refusal(_("That is not your current password."), 403, "present")


def recover(request: HttpRequest, username: str, code: str, password: str, ticket: str) -> str:
    """Uses up the recovery code, sets the password and signs in. Returns the new code."""
    account = Account.objects.by_username(username)
    if account and _is_code(account, code):
        return reset(request, account, password, ticket)
    # After the code is checked, so that other people's wrong codes never block a right one.
    login_throttle.count_recovery(request)
    if account and (same := _repeated_code(account, ticket, password)):
        sign_in(request, username, password)
        return same
    raise Refusal(_("That username and recovery code do not match. A code works only once."), 403)


def reset(request: HttpRequest, account: Account, password: str, ticket: str) -> str:
    """Sets the password without the old one, and signs in. Returns the new recovery code."""
    hashed = make_password(password)
    with transaction.atomic():
        _replace_password(request, account, hashed)
        return new_code(account, ticket)


def change_password(request: HttpRequest, account: Account, password: str) -> None:
    hashed = make_password(password)
    with transaction.atomic():
        _replace_password(request, account, hashed)


@transaction.atomic
def new_code(account: Account, ticket: str) -> str:
    lock_players(account.player_id)
    code = _set_code(account, ticket)
    account.save(update_fields=["recovery", "recovery_made_at"])
    return code


def _replace_password(request: HttpRequest, account: Account, hashed: str) -> None:
    """Also ends every earlier key of the account. This browser gets a new one."""
    _lock_unchanged(account)
    account.user.password = hashed
    account.user.save(update_fields=["password"])
    earlier = list(Device.objects.filter(player=account.player_id).values_list("key", flat=True))
    devices.sign_in(request, account.player)
    devices.end(account.player_id, Device.objects.filter(key__in=earlier))
    Transfer.objects.filter(player=account.player_id).delete()
    login_throttle.trust(request, account)


def _lock_unchanged(account: Account) -> None:
    """Locks the player, and refuses if the password or code changed since they were checked."""
    lock_players(account.player_id)
    same = Account.objects.filter(
        pk=account.pk, recovery=account.recovery, user__password=account.user.password
    )
    if not same.exists():
        raise Refusal(_("The password or the recovery code has just been changed."), 409)


def new_ticket() -> str:
    """A nonce for a form that gives a recovery code, so that a double tap gives the same code."""
    return secrets.token_urlsafe(24)


def _code_for(account: Account, ticket: str) -> str:
    mac = salted_hmac("recovery", f"{account.player_id}:{ticket}", algorithm="sha256").digest()
    number, base = int.from_bytes(mac), len(ALPHABET)
    letters = "".join(ALPHABET[number // base**place % base] for place in range(CODE_LENGTH))
    return "-".join(letters[start : start + 4] for start in range(0, CODE_LENGTH, 4))


def _set_code(account: Account, ticket: str) -> str:
    code = _code_for(account, ticket or new_ticket())
    account.recovery, account.recovery_made_at = _digest(code), timezone.now()
    return code


def _repeated_code(account: Account, ticket: str, password: str) -> str:
    """The code that this form's first submission was given, or ""."""
    code = _code_for(account, ticket)
    is_same = ticket and _is_code(account, code) and account.user.check_password(password)
    return code if is_same else ""


def _is_code(account: Account, code: str) -> bool:
    return secrets.compare_digest(account.recovery, _digest(code))


def _digest(code: str) -> str:
    return sha256(normalize_code(code).encode()).hexdigest()
