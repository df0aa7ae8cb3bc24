"""Players' names."""

from collections.abc import Iterable

MAX_NAME = 24


def distinct_name(name: str, taken: Iterable[str]) -> str:
    """The name, with a number after it if someone here already has it."""
    others = {other.casefold() for other in taken}
    candidate, number = name, 1
    while candidate.casefold() in others:
        number += 1
        candidate = f"{name[: MAX_NAME - len(str(number)) - 1]} {number}"
    return candidate
