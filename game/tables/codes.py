"""Table codes: short enough to read aloud, and too many (about 2 ** 44) to guess."""

import re

from game.web.codes import bare, random_code

LENGTH = 9


def new_code() -> str:
    return random_code(LENGTH)


def spoken(code: str) -> str:
    return " ".join(code[start : start + 3] for start in range(0, LENGTH, 3))


def normalised(typed: str) -> str:
    """The code in what someone typed or pasted: any case or spacing, or the whole link."""
    if "/t/" in typed:
        typed = re.split("[/?#]", typed.partition("/t/")[2].lstrip("/"))[0]
    return bare(typed)
