"""The engine protocol: reads one view per line and writes one answer per line."""

import json
from collections.abc import Callable, Iterator
from typing import IO

from game.rules import RulesError, SeatView, view_from_json

MAX_LINE_BYTES = 65_536

Answer = Callable[[SeatView], dict[str, object]]


def answer_lines(source: IO[bytes], answer: Answer) -> Iterator[str]:
    """Yields an answer or an error, as JSON, for each line that is not blank."""
    while line := source.readline(MAX_LINE_BYTES + 1):
        if len(line) > MAX_LINE_BYTES:
            while line and not line.endswith(b"\n"):
                line = source.readline(MAX_LINE_BYTES)
            yield json.dumps({"error": f"A line may have at most {MAX_LINE_BYTES} bytes."})
        elif line.removeprefix(b"\xef\xbb\xbf").strip():
            yield json.dumps(_answer(line, answer))


def _answer(line: bytes, answer: Answer) -> dict[str, object]:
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
    try:
        return answer(view)
    except RulesError as error:
        return {"error": str(error)}
