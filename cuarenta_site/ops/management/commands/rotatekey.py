from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser

from cuarenta_site.ops import db_checks, keys, revocations
from cuarenta_site.settings import key_files


class Command(BaseCommand):
    help = "Makes a new secret key. Players move to it as they come back; until then the old works."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        instead = parser.add_mutually_exclusive_group()
        instead.add_argument(
            "--forget-old",
            action="store_true",
            help="only drop the earlier keys: whoever has not come back since must sign in again",
        )
        instead.add_argument(
            "--lost",
            action="store_true",
            help="go on without the database's key: only players with an account can get back in",
        )

    def handle(self, *args: Any, forget_old: bool, lost: bool, **options: Any) -> None:
        if settings.KEY_IS_GIVEN and not lost:
            raise CommandError(
                "The key is set by CUARENTA_SECRET_KEY: put a new one there, "
                "and the old one in CUARENTA_OLD_SECRET_KEYS."
            )
        db_checks.require_present()
        db_checks.require_permissions()
        db_checks.require_intact()
        if lost:
            kept = settings.KEYS or [key_files.fresh()]
            message = (
                "The site will start. Players with an account can sign in again. If the old key "
                "turns up, add it to CUARENTA_OLD_SECRET_KEYS, and the guests get back in too."
            )
        elif forget_old:
            keys.require_own()
            kept = [keys.current()]
            if not keys.matches_database(*kept):
                raise CommandError(
                    "The site has not started with the newest key, so every guest would be lost: "
                    "restart it, and let your players come back first."
                )
            message = "The earlier keys are forgotten. Restart the site."
        else:
            keys.require_own()
            kept = [key_files.fresh(), *settings.KEYS]
            message = "There is a new key, and the old one still works. Restart the site."
        if lost or forget_old:
            call_command("migrate", interactive=False, verbosity=0)
            keys.mark(kept[0])
        if forget_old:
            revocations.note_forgotten_keys(settings.KEYS[1:])
        if not settings.KEY_IS_GIVEN:
            key_files.write(settings.KEY_FILE, kept)
        self.stdout.write(message)
