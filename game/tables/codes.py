"""Table codes: short enough to read aloud, and too many to guess (see docs/tables.md)."""

from game.web.codes import random_code

LENGTH = 12


# Released migrations import this function from here.
def new_code() -> str:
    return random_code(LENGTH)


def format_code(code: str) -> str:
    """In groups of three, for reading aloud."""
    return " ".join(code[start : start + 3] for start in range(0, len(code), 3))
