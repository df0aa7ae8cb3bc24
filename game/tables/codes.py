"""Table codes: short enough to read aloud, and too many to guess (see docs/tables.md)."""

import re

from game.web.codes import bare, random_code

# Codes made before version 1.3 have 9 characters.
LENGTH = 12


def new_code() -> str:
    return random_code(LENGTH)


def spoken(code: str) -> str:
    return " ".join(code[start : start + 3] for start in range(0, len(code), 3))


def normalised(typed: str) -> str:
    """The code in what someone typed or pasted: any case or spacing, or the whole link."""
    if "/t/" in typed:
        typed = re.split("[/?#]", typed.partition("/t/")[2].lstrip("/"))[0]
    return bare(typed)
