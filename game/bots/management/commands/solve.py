import sys
from typing import Any

from django.core.management.base import BaseCommand

from game.bots.protocol import answer_lines
from game.bots.solver import solve
from game.rules import SeatView


class Command(BaseCommand):
    help = "Reads one view of a last deal a line, and writes the exact value of each legal move."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        for line in answer_lines(sys.stdin.buffer, _values):
            self.stdout.write(line)
            self.stdout.flush()


def _values(view: SeatView) -> dict[str, object]:
    return {"values": {str(move): value for move, value in solve(view).items()}}
