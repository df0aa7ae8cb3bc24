"""The engine protocol: reads one view per line and writes one answer per line."""

import json
from collections.abc import Iterator
from typing import IO

from game.bots.choose import choose_move
from game.rules import RulesError, view_from_json

MAX_LINE_BYTES = 65_536


def answer_lines(source: IO[bytes], level: int) -> Iterator[dict[str, str]]:
    """Yields a move or an error for each line that is not blank."""
    while line := source.readline(MAX_LINE_BYTES + 1):
        if len(line) > MAX_LINE_BYTES:
            while line and not line.endswith(b"\n"):
                line = source.readline(MAX_LINE_BYTES)
            yield {"error": f"A line may have at most {MAX_LINE_BYTES} bytes."}
        elif line.removeprefix(b"\xef\xbb\xbf").strip():
            yield _answer(line, level)


def _answer(line: bytes, level: int) -> dict[str, str]:
    try:
        view = view_from_json(json.loads(line.decode("utf-8-sig")))
    except RulesError as error:
        return {"error": str(error)}
    except UnicodeDecodeError:
        return {"error": "The line is not UTF-8 text."}
    except RecursionError:
        return {"error": "The line is nested too deeply to be a view."}
    except ValueError as error:
        return {"error": f"The line is not JSON: {error}."}
    return {"move": str(choose_move(view, level))}
