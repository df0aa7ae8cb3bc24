"""The four statements of a move, in plain SQL: the ORM took longer to build than to run them."""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

from ..models import Match, Seat

M = TypeVar("M", bound=Model)
Statement = tuple[str, Sequence[Any]]


def locked(code: str) -> tuple[Match, list[Seat]] | None:
    connection = connections[DEFAULT_DB_ALIAS]
    # SQLite has no row locks, and locks the whole database when the transaction begins.
    lock = " FOR UPDATE" if connection.features.has_select_for_update else ""
    matches, seats = _reader(Match), _reader(Seat)
    # Not a join, which would give the seats as they were before the wait for the lock.
    of_match = "match_id = (SELECT id FROM tables_match WHERE code = %s) ORDER BY number"
    found, seated = _run(
        connection,
        (f"{matches.select} WHERE code = %s{lock}", [code]),
        (f"{seats.select} WHERE {of_match}", [code]),
    )
    if not found:
        return None
    return matches.read(found[0], connection), [seats.read(row, connection) for row in seated]


def update(match: Match, names: Collection[str], move: tuple[str, bool] | None = None) -> None:
    """As ``match.save(update_fields=names)``. `move` led to this ply: its text and `by_bot`."""
    connection = connections[DEFAULT_DB_ALIAS]
    fields = [field for field in Match._meta.fields if field.name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    values = [field.get_db_prep_save(field.pre_save(match, False), connection) for field in fields]
    statements = [(f"UPDATE tables_match SET {changes} WHERE id = %s", [*values, match.pk])]
    if move:
        log = "INSERT INTO tables_loggedmove (match_id, ply, text, by_bot) VALUES (%s, %s, %s, %s)"
        statements.insert(0, (log, [match.pk, match.ply - 1, *move]))
    _run(connection, *statements)


def _run(connection: Any, *statements: Statement) -> list[list[tuple[Any, ...]]]:
    """Each statement's rows. PostgreSQL gets them all in one round trip, and runs them in turn."""
    together = connection.vendor == "postgresql"
    results: list[list[tuple[Any, ...]]] = []
    with connection.cursor() as cursor:
        if together:
            script = ";\n".join(sql for sql, _ in statements)
            cursor.execute(script, [value for _, values in statements for value in values])
        for sql, values in statements:
            if not together:
                cursor.execute(sql, values)
            elif results:
                cursor.nextset()
            results.append(cursor.fetchall() if sql.startswith("SELECT") else [])
    return results


class _Reader(Generic[M]):
    """Makes instances as a queryset does, but works out the columns' converters only once."""

    def __init__(self, model: type[M]) -> None:
        meta, connection = model._meta, connections[DEFAULT_DB_ALIAS]
        self._model, self._names = model, [field.attname for field in meta.concrete_fields]
        columns = ", ".join(f'"{field.column}"' for field in meta.concrete_fields)
        self.select = f"SELECT {columns} FROM {meta.db_table}"
        self._converters: list[tuple[int, Callable[..., Any], Any]] = []
        for place, field in enumerate(meta.concrete_fields):
            column = field.get_col(meta.db_table)
            both = connection.ops.get_db_converters(column) + column.get_db_converters(connection)
            self._converters += [(place, convert, column) for convert in both]

    def read(self, row: Sequence[Any], connection: Any) -> M:
        values = list(row)
        for place, convert, column in self._converters:
            values[place] = convert(values[place], column, connection)
        return self._model.from_db(DEFAULT_DB_ALIAS, self._names, values)


_reader = cache(_Reader)
