import json
from itertools import islice
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from game.bots.puzzles import generate


class Command(BaseCommand):
    help = "Writes puzzles from the last deal of a two-seat hand, one a line, as JSON."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--count", type=int, required=True)
        parser.add_argument("--seed", default="0", help="the same seed gives the same puzzles")

    def handle(self, *args: Any, count: int, seed: str, **options: Any) -> None:
        if count < 0:
            raise CommandError("--count must not be negative.")
        for puzzle in islice(generate(seed), count):
            self.stdout.write(json.dumps(puzzle.to_json()))
