"""Changes that the user must confirm first. The confirmation page sends back a token."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from hashlib import sha256

#: The tokens of everything that the user has confirmed so far.
Confirmed = Collection[str]


@dataclass
class ConfirmationRequired(Exception):
    message: str
    details: Sequence[str]
    button: str
    token: str


def make_token(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:12]


def require_confirmation(
    confirmed: Confirmed, subject: object, message: str, button: str, details: Sequence[str] = ()
) -> None:
    """The token depends on `subject`, so the user is asked again if the subject has changed."""
    if make_token(subject) not in confirmed:
        raise ConfirmationRequired(message, details, button, make_token(subject))
