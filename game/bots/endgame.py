"""The last deal of a two-seat hand, where every unseen card is the rival's: searched in full."""

import numpy as np

from game.bots.fast.actions import Array
from game.bots.fast.batch import Batch
from game.bots.fast.network import Network


def is_open(now: Batch) -> bool:
    return now.seats == 2 and int(now.deal[0]) == 3


def solve(now: Batch, network: Network, slip: float) -> dict[int, float]:
    """The mover's chance after each action, if the rival finds its best answers, except that with
    probability `slip` it just takes the most that it can."""
    batch = now.select(np.zeros(1, np.intp))
    batch.hands[1 - now.mover] = now.unplayed - now.hands[now.mover]
    first_actions = batch.legal()[1]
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
    chances = network.close_deal(batch.select(distinct))[which]
    if now.mover:
        chances = 1 - chances

    for side, games, haul in reversed(plies[1:]):
        starts = np.flatnonzero(np.diff(games, prepend=-1))
        if side == now.mover:
            chances = np.maximum.reduceat(chances, starts)
        else:
            grabbed = _mean_of_greediest(chances, haul, games, starts)
            chances = (1 - slip) * np.minimum.reduceat(chances, starts) + slip * grabbed
    return dict(zip(first_actions.tolist(), chances.tolist(), strict=True))


def _mean_of_greediest(chances: Array, haul: Array, games: Array, starts: Array) -> Array:
    greediest = haul == np.maximum.reduceat(haul, starts)[games]
    return np.bincount(games, chances * greediest) / np.bincount(games, greediest)
