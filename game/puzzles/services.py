"""Writes a player's tries. Each takes the player's lock, so a try ends and is rated only once."""

from dataclasses import replace
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from game.players.locking import lock_players
from game.ratings.scale import Skill
from game.web.exceptions import Refusal

from .catalogue import StoredPuzzle
from .lines import PuzzleTry
from .models import PuzzleAttempt, PuzzleRating
from .scale import ESTIMATE_DEVIATION, rate

#: Under a day, so that someone who plays at about the same time daily gets it the next day.
RETURNS_AFTER = timedelta(hours=20)


def get_attempt(player_id: UUID, puzzle: StoredPuzzle) -> PuzzleAttempt | None:
    return PuzzleAttempt.objects.filter(player=player_id, puzzle_id=puzzle.id).first()


def get_current_try(attempt: PuzzleAttempt | None, puzzle: StoredPuzzle) -> PuzzleTry:
    """A failed puzzle that is due starts again."""
    if attempt is None or (attempt.is_over and attempt.is_due):
        return PuzzleTry(puzzle)
    return PuzzleTry.from_moves(puzzle, attempt.moves, attempt.is_over)


@transaction.atomic
def save_try(player_id: UUID, before: PuzzleTry, after: PuzzleTry) -> PuzzleAttempt:
    """Refuses if the try is no longer `before`. The caller searches, outside the transaction."""
    lock_players(player_id)
    puzzle, now = after.puzzle, timezone.now()
    attempt = get_attempt(player_id, puzzle)
    if get_current_try(attempt, puzzle) != before:
        raise moved_on()
    attempt = attempt or PuzzleAttempt(player_id=player_id, puzzle_id=puzzle.id, theme=puzzle.theme)
    attempt.tries += attempt.is_over
    attempt.moves, attempt.is_over, attempt.played_at = after.moves, after.is_over, now
    if after.is_over:
        if attempt.finished_at is None:
            attempt.finished_at, attempt.solved = now, after.is_solved
            _update_ratings(attempt, puzzle)
        if not after.is_solved:
            attempt.due_at = now + RETURNS_AFTER
        # Solving it straight after seeing the solution proves nothing, so it still comes back.
        elif attempt.is_due:
            attempt.due_at = None
    attempt.save()
    return attempt


def give_up(player_id: UUID, tried: PuzzleTry) -> None:
    save_try(player_id, tried, replace(tried, is_over=True))


def try_again(player_id: UUID, tried: PuzzleTry) -> None:
    save_try(player_id, tried, PuzzleTry(tried.puzzle))


def moved_on() -> Refusal:
    return Refusal(_("You had already played this position. Here is where you left it."), 409)


def _update_ratings(attempt: PuzzleAttempt, puzzle: StoredPuzzle) -> None:
    first = {"rating": puzzle.estimate, "deviation": ESTIMATE_DEVIATION}
    row, _created = PuzzleRating.objects.select_for_update().get_or_create(first, pk=puzzle.id)
    player = PuzzleAttempt.objects.skill_of(attempt.player_id)
    attempt.rating_before = player.rating
    attempt.puzzle_rating, attempt.puzzle_deviation = row.rating, row.deviation
    player, rated = rate(player, Skill(row.rating, row.deviation), bool(attempt.solved))
    attempt.rating_after, attempt.deviation_after = player
    row.rating, row.deviation = rated
    row.save()
