"""Reads which migrations a database has, and builds the same schema in another."""

from typing import Any

from django.core.management import call_command
from django.db import connection, migrations
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

Key = tuple[str, str]


def applied_migrations() -> list[Key]:
    """Those whose changes are in the database, in an order in which they can be applied."""
    loader = MigrationLoader(connection)
    applied = {*loader.applied_migrations, *unrecorded_migrations()}
    order = (key for leaf in loader.graph.leaf_nodes() for key in loader.graph.forwards_plan(leaf))
    return [key for key in dict.fromkeys(order) if key in applied]


def needs_upgrade() -> bool:
    """True for a database of an earlier release, and False for an empty one."""
    loader = MigrationLoader(connection)
    applied = set(loader.applied_migrations)
    return bool(applied) and not applied >= set(loader.graph.nodes)


def unrecorded_migrations() -> list[Key]:
    """Migrations that an earlier release committed, but was killed before it recorded."""
    loader = MigrationLoader(connection)
    tables = connection.introspection.table_names()

    def is_in_database(app: str, operation: Any) -> bool:
        if isinstance(operation, migrations.CreateModel):
            return f"{app}_{operation.name.lower()}" in tables
        if (table := f"{app}_{operation.model_name.lower()}") not in tables:
            return False
        with connection.cursor() as cursor:
            columns = connection.introspection.get_table_description(cursor, table)
        return any(each.name in (operation.name, f"{operation.name}_id") for each in columns)

    found = []
    for key, migration in loader.disk_migrations.items():
        is_next = key not in loader.applied_migrations and all(
            earlier in loader.applied_migrations for earlier in loader.graph.forwards_plan(key)[:-1]
        )
        additions = [
            operation
            for operation in migration.operations
            if isinstance(operation, migrations.CreateModel | migrations.AddField)
        ]
        if is_next and additions and all(is_in_database(key[0], each) for each in additions):
            found.append(key)
    return found


def apply_migrations(keys: list[list[str]]) -> None:
    """Applies exactly these to an empty database."""
    MigrationExecutor(connection).migrate([(app, name) for app, name in keys])


def upgrade(_argument: None = None) -> None:
    """Migrates a database that needs no backup, such as a temporary copy."""
    call_command("migrate", interactive=False, verbosity=0, backup=False)


def all_table_names() -> set[str]:
    """The tables of this release's models, and of those that an earlier release had."""
    return set(connection.introspection.django_table_names()) | {
        f"{app}_{operation.name.lower()}"
        for (app, _name), migration in MigrationLoader(None).disk_migrations.items()
        for operation in migration.operations
        if isinstance(operation, migrations.CreateModel)
    }
