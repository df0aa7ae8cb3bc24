"""Puzzle ratings. A first try counts as a match between the player and the puzzle."""

from dataclasses import replace

from game.ratings.scale import SCALES, Skill

# A puzzle has less luck than a match, and a player's skill at them changes faster.
SCALE = replace(SCALES[2], luck=180, drift=12)
#: Low enough that a newcomer's first puzzles show the rival's hand.
NEWCOMER = Skill(1000, 250)
#: The uncertainty of a puzzle's estimated rating.
ESTIMATE_DEVIATION = 120


def rate(player: Skill, puzzle: Skill, solved: bool) -> tuple[Skill, Skill]:
    """The new ratings of the player and of the puzzle."""
    if solved:
        [player], [puzzle] = SCALE.after([player], [puzzle])
    else:
        [puzzle], [player] = SCALE.after([puzzle], [player])
    return player, puzzle
