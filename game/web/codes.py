"""The random codes in links to tables, circles, tournaments and the like."""

import re
import secrets
from typing import TypeVar

from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)

# No 0, O, 1, I or L, which people mistake for each other.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
# A circle's code has 14 characters. The others have 12, or 9 if made before version 1.3.
LENGTHS = (14, 12, 9)


def random_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def normalize_code(text: str) -> str:
    """Upper case, with only the ASCII letters and digits."""
    return "".join(char for char in text if char.isascii() and char.isalnum()).upper()


def possible_codes(text: str) -> list[str]:
    """The codes that the text may begin with, longest first. A chat may have added the rest."""
    text = normalize_code(text)
    return [text[:length] for length in LENGTHS if length <= len(text)]


def read_token(text: str, pattern: str) -> str:
    """The token of that pattern at the start of the text, without what a chat added to it."""
    found = re.match(pattern, text, re.ASCII)
    return found[0] if found else text


def find_by_code(rows: QuerySet[M], text: str, field: str = "code") -> M | None:
    """The row whose code the text begins with, in any case and spacing."""
    found = rows.filter(**{f"{field}__in": possible_codes(text)})
    return max(found, key=lambda row: len(getattr(row, field)), default=None)
