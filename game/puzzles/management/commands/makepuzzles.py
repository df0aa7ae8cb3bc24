from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from ... import catalogue
from ...generator import generate_set


class Command(BaseCommand):
    help = "Writes the site's file of puzzles. The defaults give the file that is shipped."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--deals", type=int, default=9000, help="how many to search")
        parser.add_argument("--seed", default="cuarenta")
        parser.add_argument("--output", type=Path, default=catalogue.PATH)

    def handle(self, *args: Any, deals: int, seed: str, output: Path, **options: Any) -> None:
        if deals < 1:
            raise CommandError("--deals must be at least 1.")
        puzzles = tqdm(generate_set(seed, deals), unit=" puzzles", disable=None)
        lines = [f"{puzzle.to_line()}\n" for puzzle in puzzles]
        output.write_text("".join(lines), encoding="ascii", newline="\n")
        self.stdout.write(f"Wrote {len(lines)} puzzles to {output}.")
