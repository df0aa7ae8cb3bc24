"""Table codes: short enough to read aloud, and too many (about 2 ** 44) to guess."""

import re
import secrets

# No 0, O, 1, I or L, which people mistake for each other.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
LENGTH = 9


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def spoken(code: str) -> str:
    return " ".join(code[start : start + 3] for start in range(0, LENGTH, 3))


def normalised(typed: str) -> str:
    """The code in what someone typed or pasted: any case or spacing, or the whole link."""
    if "/t/" in typed:
        typed = re.split("[/?#]", typed.partition("/t/")[2].lstrip("/"))[0]
    return "".join(char for char in typed.upper() if char.isascii() and char.isalnum())
