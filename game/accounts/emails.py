"""The emails that confirm an email address and reset a password, and the tokens in them."""

from hashlib import sha256

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core import signing
from django.http import Http404, HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.players.names import folded
from game.players.throttling import client_ip, throttle
from game.web.codes import read_token
from game.web.exceptions import Refusal
from game.web.links import shareable

from .jobs import queue_mail
from .models import Account, OutgoingMail

PER_HOUR = 5
PER_NETWORK = 50
_TOO_MANY = gettext_noop(
    "We have sent several emails already. Look for the last one, or try again in an hour."
)


def require_server() -> None:
    if not settings.SENDS_MAIL:
        raise Http404


def send_confirmation(request: HttpRequest, account: Account, address: str) -> None:
    """The address is saved only when its owner follows the link."""
    _count("confirmations", account.user.username, request)
    _count("confirmations", address)
    token = signing.dumps([account.user_id, address, _state_of(account)], salt="address")
    body = _(
        "To use this address for the Cuarenta account %(name)s, open this link within an hour:"
        "\n\n%(link)s\n\nIf you did not ask for this, do nothing."
    )
    link = shareable(request, reverse("confirm-address", args=[token]))
    text = body % {"name": account.username, "link": link}
    queue_mail(
        [OutgoingMail(account=account, to=address, subject=_("Confirm your address"), body=text)]
    )


def read_confirmation_token(token: str) -> tuple[Account, str]:
    try:
        user, address, state = signing.loads(
            read_token(token, r"[\w-]+:\w+:[\w-]{43}"),
            salt="address",
            max_age=settings.PASSWORD_RESET_TIMEOUT,
        )
    except signing.BadSignature:
        raise _expired() from None
    account = Account.objects.filter(user=user).select_related("user").first()
    if account is None or (state != _state_of(account) and address != account.user.email):
        raise _expired()
    return account, address


def send_password_reset(request: HttpRequest, who: str) -> None:
    """`who` is a username or an email address. The response never reveals whether it exists."""
    _count("resets asked", who, request)
    if "@" in who:
        found = Account.objects.filter(user__email__iexact=who, user__is_active=True)
        accounts = list(found.select_related("user")[:PER_HOUR])
    else:
        accounts = [each for each in [Account.objects.by_username(who)] if each and each.user.email]
    body = _(
        "To choose a new password for the Cuarenta account %(name)s, open this link within an "
        "hour:\n\n%(link)s\n\nIf you did not ask for this, do nothing."
    )
    mails = []
    for account in accounts:
        try:
            _count("resets", account.user.email)
        except Refusal:
            # Over the limit. An error here would reveal that the account exists.
            break
        token = f"{account.user_id}.{default_token_generator.make_token(account.user)}"
        link = shareable(request, reverse("reset-password", args=[token]))
        text = body % {"name": account.username, "link": link}
        subject = _("A new password")
        mails.append(
            OutgoingMail(account=account, to=account.user.email, subject=subject, body=text)
        )
    # A mail to nobody costs the same write, so neither a delay nor an error reveals an account.
    queue_mail(mails or [OutgoingMail()])


def read_reset_token(token: str) -> Account:
    """The token stops working when the password or the email address changes."""
    user, _dot, proof = read_token(token, r"\d+\.\w+-[0-9a-f]{32}").partition(".")
    if user.isascii() and user.isdigit() and len(user) < 15:
        found = Account.objects.filter(user=int(user), user__is_active=True)
        for account in found.select_related("user", "player"):
            if default_token_generator.check_token(account.user, proof):
                return account
    raise _expired()


def _state_of(account: Account) -> str:
    return sha256((account.user.password + account.user.email).encode()).hexdigest()[:32]


def _count(what: str, whose: str, asking: HttpRequest | None = None) -> None:
    shares = {sha256(f"{what} {folded(whose)}".encode()).hexdigest(): PER_HOUR}
    throttle("mail", shares | ({client_ip(asking): PER_NETWORK} if asking else {}), 3600, _TOO_MANY)


def _expired() -> Refusal:
    return Refusal(_("This link has expired or has been used. Ask for a new one."), 404)
