"""Estimates the effect of caída en ronda, because the networks were trained without it.

It uses no hand but the mover's.
"""

import numpy as np

from .actions import RANK, TAKEN, Array
from .batch import Batch

# The share of a ronda card's risk that is avoided by not laying it now. It is small, because the
# card must be played later. In self-play, 0.3 or more made the bots weaker.
_SAVED = 0.15


def expected_bonus(batch: Batch, games: Array, actions: Array, follower_holds: Array) -> Array:
    """Returns points by play. `follower_holds` is the next seat's chance of each [rank, game]."""
    if not (batch.rule["caida_en_ronda"].any() and batch.rondas.any()):
        return np.zeros(len(games), np.float32)
    mover, rank = batch.mover, RANK[actions]
    lays, caida = TAKEN[batch.mesa[games], actions] == 0, actions == batch.last[games]
    own_ronda = batch.hands[mover] + batch.played[mover] >= 3
    risk = own_ronda * follower_holds * batch.ronda_bonus((mover + 1) % batch.seats)
    prize = _ronda_chance(batch, (mover - 1) % batch.seats) * batch.ronda_bonus(mover)
    still_to_come = batch.played[mover - 1][rank, games] < 3
    # Playing the card in any other way loses the chance of a later caída on the ronda.
    gain = prize[rank, games] * np.where(caida, 1, -1 * still_to_come)
    points: Array = gain - _SAVED * lays * risk[rank, games]
    return points.astype(np.float32)


def _ronda_chance(batch: Batch, position: int) -> Array:
    """Returns the chance that the seat's ronda is of each rank, by [rank, game]."""
    unseen = batch.unplayed - batch.hands[batch.mover]
    wanted, held, total = 3 - batch.played[position], batch.cards_left(position), unseen.sum(axis=0)
    odds = np.ones(unseen.shape)
    for found in range(3):
        one_more = np.maximum(unseen - found, 0) * max(held - found, 0) / (found + 1)
        odds *= np.where(found < wanted, one_more / np.maximum(total - found, 1), 1)
    chance: Array = odds / (odds.sum(axis=0) + 1e-9)
    return chance
