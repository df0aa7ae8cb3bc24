"""Lets a request wake a job of this process before its next poll of the database."""

import math
import threading
import time


class Alarm:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._at = math.inf

    def ring_at(self, timestamp: float = 0) -> None:
        """Wakes the job at that Unix time, or by default at once."""
        with self._changed:
            if timestamp < self._at:
                self._at = timestamp
                self._changed.notify_all()

    def wait(self, seconds: float) -> None:
        """Sleeps that long, or until the alarm rings."""
        with self._changed:
            self._at = min(self._at, time.time() + seconds)
            while (left := self._at - time.time()) > 0:
                self._changed.wait(left)
            self._at = math.inf
