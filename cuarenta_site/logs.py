"""Logging formatters and filters. They keep seeds, cards and tokens out of the log."""

import logging
import re
import time
from traceback import walk_tb

# Exceptions and URLs can quote anything, so every finished log line is searched for these.
_SECRETS = [
    # PostgreSQL quotes the failing row or statement on these lines.
    (re.compile(r"^(DETAIL|CONTEXT|LINE \d+):.*", re.MULTILINE), r"\1: [hidden]"),
    (re.compile(r"(://[^/:@\s]*:)[^@\s]+@"), r"\1[hidden]@"),
    (re.compile(r"\b[0-9a-fA-F]{32,}(:[\w-]+)?"), "[hidden]"),
    # Transfer links, circle links, and the links in emails.
    (re.compile(r"(/continue/|/c/|/account/reset/|/account/address/)[\w.:-]+"), r"\1[hidden]"),
    # A tournament's private links.
    (re.compile(r"(/organise/|/join/)\w+"), r"\1[hidden]"),
    (re.compile(r"(?<![\w/.-])[A2-7JQK][oceb]\b"), "[card]"),
]
QUIET_SECONDS = 10


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for secret, stand_in in _SECRETS:
            line = secret.sub(stand_in, line)
        return line


class RepeatFilter(logging.Filter):
    """Logs a repeated warning only every ten seconds, with a count, so an outage is readable."""

    def __init__(self) -> None:
        super().__init__()
        self._said: dict[tuple[object, ...], tuple[float, int]] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        record.repeats = ""
        if record.levelno < logging.WARNING:
            return True
        frames = walk_tb(record.exc_info[2] if record.exc_info else None)
        key = record.pathname, record.lineno, *((frame.f_code, line) for frame, line in frames)
        quiet_until, skipped = self._said.get(key, (0.0, 0))
        if time.monotonic() < quiet_until:
            self._said[key] = quiet_until, skipped + 1
            return False
        self._said[key] = time.monotonic() + QUIET_SECONDS, 0
        if skipped:
            record.repeats = f" (and {skipped} more like it since the last)"
        return True


class RedisTracebackFilter(logging.Filter):
    """Shortens the traceback that channels_redis logs whenever Redis restarts."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.exc_info:
            record.msg, record.args = "Redis cannot be reached: %r", (record.exc_info[1],)
            record.exc_info = None
        return True
