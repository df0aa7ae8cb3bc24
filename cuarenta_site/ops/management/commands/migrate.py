from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.core.management.commands import migrate
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder

from cuarenta_site.ops import auto_backups, db_checks, schema


class Command(migrate.Command):
    help = "Backs the database up, then applies all pending migrations in one transaction."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--no-backup", action="store_false", dest="backup", help="do not make a backup first"
        )

    def handle(self, *args: Any, backup: bool, **options: Any) -> None:
        db_checks.require_ours()
        if options["plan"] or options["check_unapplied"]:
            super().handle(*args, **options)
            return
        if backup and (schema.needs_upgrade() or options["migration_name"]):
            self._back_up()
        # Django commits some migrations before it records them, and a kill between the two breaks
        # every later start. One outer transaction prevents that. SQLite can turn its foreign key
        # checks off only before the transaction begins.
        with connection.constraint_checks_disabled(), transaction.atomic():
            for app, name in schema.unrecorded_migrations():
                MigrationRecorder(connection).record_applied(app, name)
            super().handle(*args, **options)

    def migration_progress_callback(self, action: str, *args: Any, **kwargs: Any) -> None:
        if action in ("apply_success", "unapply_success") and connection.vendor == "postgresql":
            # PostgreSQL cannot alter a table while checks of its changed rows are still deferred.
            connection.check_constraints()
        super().migration_progress_callback(action, *args, **kwargs)

    def _back_up(self) -> None:
        try:
            path = auto_backups.back_up_before_upgrade()
        except (CommandError, OSError) as error:
            raise CommandError(
                f"The backup before the upgrade failed: {str(error).rstrip('.')}. Fix that, set "
                "CUARENTA_BACKUP_DIR to another folder, or run `cuarenta migrate --no-backup`."
            ) from None
        self.stdout.write(f"Backed up to {path} before upgrading the database.")
