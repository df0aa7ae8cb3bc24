"""Copies every row of every installed model between an SQLite file and PostgreSQL.

Rows are copied as plain values, because building a model for each is a hundred times slower.
"""

import sqlite3
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, timedelta
from pathlib import Path
from typing import Any

import psycopg
from django.apps import apps
from django.apps.registry import Apps
from django.db import OperationalError, connection, models, transaction
from django.db.migrations.loader import MigrationLoader
from tqdm import tqdm

from . import db_checks, schema, subprocesses

Row = Sequence[Any]
Converters = dict[str, Callable[[Any], Any]]

_MICROSECOND = timedelta(microseconds=1)
# Converters by field type. PostgreSQL accepts most of SQLite's values as they are.
_FOR_POSTGRESQL: Converters = {"DurationField": lambda value: value * _MICROSECOND}
_FOR_SQLITE: Converters = {
    "DateField": str,
    "DateTimeField": lambda value: str(value.astimezone(UTC).replace(tzinfo=None)),
    "DecimalField": str,
    "DurationField": lambda value: value // _MICROSECOND,
    "GenericIPAddressField": str,
    "TimeField": str,
    "UUIDField": lambda value: value.hex,
}


class _Table:
    def __init__(self, model: type[models.Model]) -> None:
        every = (each for each in model._meta.get_fields() if isinstance(each, models.Field))
        self.fields = [each for each in every if each.concrete and not each.many_to_many]
        self.name = f'"{model._meta.db_table}"'
        self.key = next((each for each in self.fields if isinstance(each, models.AutoField)), None)
        self.columns = ", ".join(f'"{field.column}"' for field in self.fields)
        self.select = f"SELECT {self.columns} FROM {self.name}"

    def converted(self, rows: Iterable[Row], converters: Converters) -> Iterator[Row]:
        by_column = enumerate(converters.get(_type_of(field)) for field in self.fields)
        needed = [(index, convert) for index, convert in by_column if convert]
        for row in map(list, rows):
            for index, convert in needed:
                if row[index] is not None:
                    row[index] = convert(row[index])
            yield row


@contextmanager
def _as_django_errors() -> Iterator[None]:
    """Django converts psycopg's errors only for its own cursors."""
    try:
        yield
    except psycopg.Error as error:
        raise OperationalError(error) from error


@_as_django_errors()
def from_sqlite(file: Path) -> None:
    """Replaces every row in PostgreSQL, in one transaction. Both must be fully migrated."""
    tables = _tables(apps)
    with closing(sqlite3.connect(file)) as source, transaction.atomic(), connection.cursor() as to:
        to.execute("SET LOCAL TIME ZONE 'UTC'")
        to.execute(f"TRUNCATE {', '.join(table.name for table in tables)}")
        with _progress(source, tables) as progress:
            for table in tables:
                rows = table.converted(source.execute(table.select), _FOR_POSTGRESQL)
                with to.copy(f"COPY {table.name} ({table.columns}) FROM STDIN") as copy:
                    for row in _counted(rows, progress):
                        copy.write_row(row)
                if table.key:
                    to.execute(
                        f'SELECT setval(pg_get_serial_sequence(%s, %s), max("{table.key.column}")) '
                        f"FROM {table.name}",
                        [table.name, table.key.column],
                    )
        tqdm.write("Checking that every row finds those that it refers to…", sys.stderr)
        # Without statistics, each check could read a whole table.
        to.execute(f"ANALYZE {', '.join(table.name for table in tables)}")


@_as_django_errors()
def to_sqlite(file: Path) -> None:
    """Writes a consistent snapshot to a new file. The database may be of an earlier release."""
    db_checks.require_ours()
    applied = schema.applied_migrations()
    subprocesses.call_on_copy(file, schema.apply_migrations, applied)
    tables = _tables(MigrationLoader(None).project_state(applied).apps)
    with closing(sqlite3.connect(file)) as to, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        with _progress(connection.connection, tables) as progress, to:
            for table in tables:
                marks = ", ".join("?" * len(table.fields))
                with connection.connection.cursor("rows") as rows:
                    rows.itersize = 2000
                    rows.execute(table.select)
                    to.execute(f"DELETE FROM {table.name}")
                    to.executemany(
                        f"INSERT INTO {table.name} ({table.columns}) VALUES ({marks})",
                        _counted(table.converted(rows, _FOR_SQLITE), progress),
                    )


def _tables(registry: Apps) -> list[_Table]:
    every = registry.get_models(include_auto_created=True)
    return [_Table(model) for model in every if model._meta.managed and not model._meta.proxy]


def _type_of(field: Any) -> str:
    return _type_of(field.target_field) if field.is_relation else str(field.get_internal_type())


def _progress(source: Any, tables: list[_Table]) -> "tqdm[Any]":
    counts = (source.execute(f"SELECT count(*) FROM {table.name}").fetchone() for table in tables)
    total = sum(count for (count,) in counts)
    return tqdm(desc="Copying", total=total, unit=" rows", mininterval=1)


def _counted(rows: Iterable[Row], progress: "tqdm[Any]") -> Iterator[Row]:
    for row in rows:
        progress.update()
        yield row
