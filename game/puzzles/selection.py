"""Chooses a player's next puzzle, and the puzzle of the day. Nothing here writes."""

from datetime import date
from functools import cache
from random import Random
from uuid import UUID

from django.utils import timezone

from game.bots.puzzles import Theme
from game.daily import clock

from .catalogue import StoredPuzzle, get_puzzles
from .models import PuzzleAttempt, PuzzleRating

DAILY_COUNT = 365
DAILY_RATINGS = range(1000, 1600)
#: A new puzzle's rating is near the player's, less an amount in this range.
EASIER_BY = (0, 220)
#: Ratings this close count as equal, so that players do not all get the same puzzles.
RATING_STEP = 50


@cache
def _daily_ids() -> list[str]:
    puzzles = get_puzzles().values()
    return sorted(each.id for each in puzzles if each.estimate in DAILY_RATINGS)[:DAILY_COUNT]


def get_daily_puzzle(day: date) -> StoredPuzzle:
    return get_puzzles()[_daily_ids()[clock.day_number(day) % len(_daily_ids())]]


def choose_next(player_id: UUID, theme: Theme | None = None) -> StoredPuzzle | None:
    """The same puzzle until the player has tried it. None if they have done them all."""
    puzzles = {key: each for key, each in get_puzzles().items() if theme in (None, each.theme)}
    attempts = PuzzleAttempt.objects.filter(player=player_id).order_by("played_at")
    rows = attempts.values_list("puzzle_id", "finished_at", "due_at", "tries", named=True)
    history = list(rows)
    now, tried = timezone.now(), [row for row in history if row.puzzle_id in puzzles]
    if unfinished := [row for row in tried if row.finished_at is None]:
        return puzzles[unfinished[-1].puzzle_id]
    due = next((puzzles[row.puzzle_id] for row in tried if row.due_at and row.due_at <= now), None)
    seen = {row.puzzle_id for row in history}
    unseen = [each for each in puzzles.values() if each.id not in seen]
    # Failed puzzles take turns with new ones, so that a bad day does not fill the next.
    if not unseen or (due and history[-1].tries == 1):
        return due

    random, kept_for_daily = Random(f"{player_id} {len(history)}"), set(_daily_ids())
    target = PuzzleAttempt.objects.skill_of(player_id).rating - random.uniform(*EASIER_BY)
    ratings = dict(PuzzleRating.objects.values_list("puzzle_id", "rating"))

    def unsuitability(puzzle: StoredPuzzle) -> tuple[bool, float, float]:
        distance = abs(ratings.get(puzzle.id, puzzle.estimate) - target) // RATING_STEP
        return puzzle.id in kept_for_daily, distance, random.random()

    return min(unseen, key=unsuitability)


def daily_page_context(player_id: UUID, day: date) -> dict[str, object]:
    puzzle = get_daily_puzzle(day)
    attempts = PuzzleAttempt.objects.filter(player=player_id, puzzle_id=puzzle.id)
    solved = attempts.values_list("solved", flat=True).first()
    return {"daily_puzzle_id": puzzle.id, "daily_puzzle_solved": solved}
