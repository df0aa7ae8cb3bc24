import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from game.bots.choose import LEVEL_NUMBERS, TOP_LEVEL, choose_move, warm_up
from game.bots.protocol import answer_lines


class Command(BaseCommand):
    help = "Reads one seat's view a line, as JSON, and writes a bot's move for each."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--level", type=int, choices=LEVEL_NUMBERS, default=TOP_LEVEL)

    def handle(self, *args: Any, level: int, **options: Any) -> None:
        warm_up()
        for line in answer_lines(sys.stdin.buffer, lambda v: {"move": str(choose_move(v, level))}):
            self.stdout.write(line)
            self.stdout.flush()
