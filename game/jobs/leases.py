"""Lets one worker claim a row whose work is due."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone


class Lease:
    """Claims a row by moving its due time forward, so it is due again if the worker dies.

    `row` selects it, and `due_at` is the value of `field` as it was read. If anyone else has
    changed that field since, the methods write nothing and return False.
    """

    def __init__(
        self, row: QuerySet[Any], due_at: datetime | None, length: timedelta, field: str = "due_at"
    ) -> None:
        self._row, self._due_at, self._length, self._field = row, due_at, length, field

    def acquire(self) -> bool:
        """Takes the lease, or renews it."""
        return self.release(timezone.now() + self._length)

    def release(self, due_at: datetime | None, **results: object) -> bool:
        """Saves the results and the next due time."""
        held = self._row.filter(**{self._field: self._due_at})
        if written := bool(held.update(**{self._field: due_at}, **results)):
            self._due_at = due_at
        return written
