import json
import sys
from pathlib import Path
from typing import IO, Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from game.rules.audit import audit
from game.rules.record_files import read_records


class Command(BaseCommand):
    help = "Replays records and prints one JSON line for each. Exits with 1 if any is bad."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="records, or a player's data; - is standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            source: IO[bytes] = sys.stdin.buffer if file == "-" else Path(file).open("rb")  # noqa: SIM115
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        bad = 0
        with source:
            for document in read_records(source):
                report = audit(document)
                bad += "error" in report
                self.stdout.write(json.dumps(report))
        if bad:
            raise CommandError(f"{bad} bad record{'s' * (bad > 1)}.")
