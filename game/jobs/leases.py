"""One worker's hold on a row whose work has fallen due."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone


class Lease:
    """A worker takes a row by moving its due time on, so it falls due again if that worker dies.

    `row` selects it, and `due_at` is its `field` as it was read. Once anyone else has changed that
    field, this lease writes nothing, and says so by returning False.
    """

    def __init__(
        self, row: QuerySet[Any], due_at: datetime | None, length: timedelta, field: str = "due_at"
    ) -> None:
        self._row, self._due_at, self._length, self._field = row, due_at, length, field

    def acquire(self) -> bool:
        """Takes the lease, or renews it."""
        return self.release(timezone.now() + self._length)

    def release(self, due_at: datetime | None, **results: object) -> bool:
        """Saves the results, and when the row is next due."""
        held = self._row.filter(**{self._field: self._due_at})
        if written := bool(held.update(**{self._field: due_at}, **results)):
            self._due_at = due_at
        return written
