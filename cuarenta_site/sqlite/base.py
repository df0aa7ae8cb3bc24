"""Takes the write lock (see locks.py) for every transaction and every statement but SELECT."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from typing import Any

from django.db.backends.sqlite3 import base, client

from .locks import write_lock

_SELECT = re.compile(r"\s*SELECT\b", re.IGNORECASE)


class Connection(sqlite3.Connection):
    def __init__(self, database: str, timeout: float, **options: Any) -> None:
        super().__init__(database, timeout, **options)
        self._database, self._timeout = database, timeout
        self._held_lock: ExitStack | None = None

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Holds the write lock for this block, and after it until the transaction ends."""
        if not self._held_lock:
            stack = ExitStack()
            stack.enter_context(write_lock(self._database, self._timeout))
            self._held_lock = stack
        try:
            yield
        finally:
            self._release_unless_in_transaction()

    def commit(self) -> None:
        try:
            super().commit()
        finally:
            self._release_unless_in_transaction()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._release_unless_in_transaction()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._release()

    def _release_unless_in_transaction(self) -> None:
        if not self.in_transaction:
            self._release()

    def _release(self) -> None:
        if stack := self._held_lock:
            self._held_lock = None
            stack.close()


class Cursor(base.SQLiteCursorWrapper):
    connection: Connection
    # The rows that a write returned, or None after a SELECT.
    _rows: Iterator[Any] | None = None

    def execute(self, query: str, params: Any = None) -> Any:
        self._rows = None
        if _SELECT.match(query):
            return super().execute(query, params)
        with self.connection.writing():
            super().execute(query, params)
            # INSERT ... RETURNING commits only when its last row is read, so read them all now.
            self._rows = iter(super().fetchall())
        return self

    def executemany(self, query: str, param_list: Any) -> Any:
        self._rows = None
        with self.connection.writing():
            return super().executemany(query, param_list)

    def executescript(self, script: str) -> Any:
        self._rows = None
        with self.connection.writing():
            return super().executescript(script)

    def fetchone(self) -> Any:
        return super().fetchone() if self._rows is None else next(self._rows, None)

    def fetchmany(self, size: int | None = None) -> list[Any]:
        size = self.arraysize if size is None else size
        return super().fetchmany(size) if self._rows is None else list(islice(self._rows, size))

    def fetchall(self) -> list[Any]:
        return super().fetchall() if self._rows is None else list(self._rows)

    def __next__(self) -> Any:
        return super().__next__() if self._rows is None else next(self._rows)


class DatabaseClient(client.DatabaseClient):
    @classmethod
    def settings_to_cmd_args_env(cls, settings_dict: Any, parameters: Any) -> Any:
        """`dbshell` is read-only, because the sqlite3 program does not take the write lock."""
        return super().settings_to_cmd_args_env(settings_dict, ["-readonly", *parameters])


class DatabaseWrapper(base.DatabaseWrapper):
    client_class = DatabaseClient

    def get_connection_params(self) -> dict[str, Any]:
        return super().get_connection_params() | {"factory": Connection}

    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=Cursor)
