"""The last deal of a two-seat hand, where every unseen card is the rival's: searched in full."""

import numpy as np

from game.bots.fast.actions import Array
from game.bots.fast.batch import Batch, first_plays
from game.bots.fast.network import Network
from game.bots.styles import CAREFUL, EXPERT, GREEDY


def is_solvable(now: Batch) -> bool:
    return now.seats == 2 and int(now.deal[0]) == 3


def reveal_hands(now: Batch, copies: int) -> Batch:
    """That many games as this one really stands."""
    batch = now.select(np.zeros(copies, np.intp))
    batch.hands[1 - now.mover] = now.unplayed - now.hands[now.mover]
    return batch


def solve(batch: Batch, own: int, network: Network, styles: Array) -> Array:
    """The chance of the side `own` in each game, given how likely its rival is to play in each
    style. Here an expert finds the very best answers."""
    plies = []
    while not batch.deal_is_over:
        side, (games, actions) = batch.mover, batch.legal()
        batch = batch.select(games)
        batch.play(actions)
        plies.append((side, games, 2 * batch.scores[side] + batch.piles[side]))

    # Thousands of lines end in a few dozen different counts.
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
