"""A change that is made only once whoever asks for it has read what follows, and said yes."""

from collections.abc import Collection, Sequence
from hashlib import sha256

from game.web.exceptions import Refusal

#: The tokens of the questions that have been answered with yes.
Sure = Collection[str]


class Question(Refusal):
    def __init__(self, message: str, lines: Sequence[str], yes: str, token: str) -> None:
        super().__init__(message, 409)
        self.lines, self.yes, self.token = lines, yes, token


def token_of(about: object) -> str:
    return sha256(repr(about).encode()).hexdigest()[:12]


def ask(sure: Sure, about: object, message: str, yes: str, lines: Sequence[str] = ()) -> None:
    """A yes holds only for what it was `about`: if that has changed since, it is asked again."""
    if token_of(about) not in sure:
        raise Question(message, lines, yes, token_of(about))
