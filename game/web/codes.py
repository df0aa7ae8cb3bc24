"""Codes that people read aloud and type."""

import secrets

# No 0, O, 1, I or L, which people mistake for each other.
ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


def random_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def bare(typed: str) -> str:
    """Whatever its case, spacing and dashes."""
    return "".join(char for char in typed.upper() if char.isascii() and char.isalnum())
