"""Writes a player's data as JSON, a piece at a time."""

import json
import time
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

ITEMS_A_PIECE = 10
_dumps = partial(json.dumps, ensure_ascii=False)


def stream_json(document: dict[str, Any]) -> Iterator[str]:
    """A value that is an iterator becomes a list, with an item on each line."""
    for number, (key, value) in enumerate(document.items()):
        yield f"{', ' if number else '{'}{_dumps(key)}: "
        if isinstance(value, Iterator):
            yield from _stream_list(value)
        else:
            yield _dumps(value)
    yield "}"


def _stream_list(items: Iterator[Any]) -> Iterator[str]:
    yield "["
    separator, began = "\n", time.thread_time()
    while piece := list(islice(items, ITEMS_A_PIECE)):
        yield separator + ",\n".join(map(_dumps, piece))
        # Python runs one thread at a time, so this rests as long as it has worked, for the tables.
        time.sleep(time.thread_time() - began)
        separator, began = ",\n", time.thread_time()
    yield "]"
