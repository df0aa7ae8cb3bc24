"""Full search of the last deal of a two-seat hand, where the rival holds every unseen card."""

import numpy as np

from game.bots.styles import CAREFUL, EXPERT, GREEDY

from .vectorized.actions import Array
from .vectorized.batch import Batch, first_plays
from .vectorized.network import Network


def is_solvable(now: Batch) -> bool:
    return now.seats == 2 and int(now.deal[0]) == 3


def reveal_hands(now: Batch, copies: int) -> Batch:
    """Returns copies of the game with the rival's hand filled in."""
    batch = now.select(np.zeros(copies, np.intp))
    batch.hands[1 - now.mover] = now.unplayed - now.hands[now.mover]
    return batch


def solve(batch: Batch, own: int, network: Network, styles: Array) -> Array:
    """Returns the win chance of the side `own` in each game.

    `styles` is the probability of each rival style. Here the EXPERT style plays perfectly.
    """
    plies = []
    while not batch.deal_is_over:
        side, (games, actions) = batch.mover, batch.legal()
        batch = batch.select(games)
        batch.play(actions)
        plies.append((side, games, 2 * batch.scores[side] + batch.piles[side]))

    # Thousands of variations end in a few dozen distinct states, so each state is rated once.
    ends = np.array([64**4, 64**3, 64**2, 64, 1]) @ np.vstack(
        [batch.winner, batch.scores, batch.piles]
    )
    _, distinct, which = np.unique(ends, return_index=True, return_inverse=True)
    chances: Array = network.close_deal(batch.select(distinct))[which]
    if own:
        chances = 1 - chances

    answer: Array | int = 0
    for side, games, haul in reversed(plies):
        starts = first_plays(games)
        if side == own:
            chances, answer = (np.maximum.reduceat(each, starts) for each in (chances, haul))
        else:
            chances = (
                styles[EXPERT] * np.minimum.reduceat(chances, starts)
                + styles[CAREFUL] * _mean_of_favourites(chances, haul - answer, games, starts)
                + styles[GREEDY] * _mean_of_favourites(chances, haul, games, starts)
            )
    return chances


def _mean_of_favourites(chances: Array, appeal: Array, games: Array, starts: Array) -> Array:
    favourite = appeal == np.maximum.reduceat(appeal, starts)[games]
    return np.bincount(games, chances * favourite) / np.bincount(games, favourite)
