import json
from functools import partial
from itertools import pairwise
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from game.bots.arena import Contestant, elo, play_pairs, summarize
from game.bots.choose import LEVEL_NUMBERS, choose_move, warm_up
from game.rules import PRESETS, RulesError, Ruleset, parse_rules
from game.rules.ruleset import normalize_name


class Command(BaseCommand):
    help = "Plays two levels against each other, each deal twice with the sides exchanged."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "levels",
            nargs="*",
            type=int,
            metavar="LEVEL",
            help="each plays the next one named; with none, the whole ladder from 7 down to 1",
        )
        parser.add_argument("--pairs", type=int, default=500, help="pairs of chicas (500)")
        parser.add_argument("--seats", type=int, choices=(2, 4), default=2)
        parser.add_argument(
            "--rules", type=normalize_name, choices=list(PRESETS), default="clasico"
        )
        parser.add_argument(
            "--options", default="{}", help="""JSON, over the preset: '{"by_eye": true}'"""
        )
        parser.add_argument("--seed", default="arena", help="any text; it decides the cards")

    def handle(self, *args: Any, levels: list[int], pairs: int, **options: Any) -> None:
        levels = levels or list(reversed(LEVEL_NUMBERS))
        if len(levels) < 2 or not set(levels) <= set(LEVEL_NUMBERS):
            raise CommandError("Name at least two levels, each from 1 to 7.")
        if pairs < 1:
            raise CommandError("--pairs must be 1 or more.")
        rules = _with_options(PRESETS[options["rules"]], options["options"])
        warm_up()
        for numbers in pairwise(levels):
            first, second = (Contestant(partial(choose_move, level=number)) for number in numbers)
            title = "level {} against {}".format(*numbers)
            wins = play_pairs(first, second, rules, options["seats"], options["seed"], pairs)
            bar = tqdm(wins, title, pairs, leave=False, unit="pair", disable=None)
            result = summarize(list(bar))
            self.stdout.write(
                f"{title}: {result.share:.1%} of {result.chicas} chicas "
                f"(95%: {result.low:.1%} to {result.high:.1%}), "
                f"Elo {elo(result.share):+.0f} "
                f"({elo(result.low):+.0f} to {elo(result.high):+.0f}); "
                f"level {numbers[0]} used {1000 * first.seconds / max(first.moves, 1):.1f} ms "
                f"of CPU a move, {1000 * first.slowest:.0f} ms at worst"
            )
            self.stdout.flush()


def _with_options(preset: Ruleset, text: str) -> Ruleset:
    try:
        changes = json.loads(text)
    except (ValueError, RecursionError):
        changes = None
    if not isinstance(changes, dict):
        raise CommandError("""--options must be a JSON object, such as '{"by_eye": true}'.""")
    try:
        return parse_rules(preset.options() | changes)
    except RulesError as error:
        raise CommandError(f"--options: {error}") from None
