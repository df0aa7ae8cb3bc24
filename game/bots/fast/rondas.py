"""Caída en ronda, which the networks never met: the points that it adds to a play or risks.

Like the features, this reads no hand but the mover's.
"""

import numpy as np

from game.bots.fast.actions import RANK, TAKEN, Array
from game.bots.fast.batch import Batch

# A card that is held back must still be played, so little of what it risks can be saved: in
# self-play, a share of 0.3 or more did harm.
_SAVED = 0.15


def expected_bonus(batch: Batch, games: Array, actions: Array, follower_holds: Array) -> Array:
    """By play, in points. `follower_holds` is the next seat's chance of each [rank, game]."""
    if not (batch.rule["caida_en_ronda"].any() and batch.rondas.any()):
        return np.zeros(len(games), np.float32)
    mover, rank = batch.mover, RANK[actions]
    lays, caida = TAKEN[batch.mesa[games], actions] == 0, actions == batch.last[games]
    own_ronda = batch.hands[mover] + batch.played[mover] >= 3
    risk = own_ronda * follower_holds * batch.ronda_bonus((mover + 1) % batch.seats)
    prize = _ronda_chance(batch, (mover - 1) % batch.seats) * batch.ronda_bonus(mover)
    still_to_come = batch.played[mover - 1][rank, games] < 3
    # A card spent on anything else can no longer wait for the ronda.
    gain = prize[rank, games] * np.where(caida, 1, -1 * still_to_come)
    points: Array = gain - _SAVED * lays * risk[rank, games]
    return points.astype(np.float32)


def _ronda_chance(batch: Batch, position: int) -> Array:
    """By [rank, game], how likely a ronda of that seat is to be of that rank."""
    unseen = batch.unplayed - batch.hands[batch.mover]
    wanted, held, total = 3 - batch.played[position], batch.cards_left(position), unseen.sum(axis=0)
    odds = np.ones(unseen.shape)
    for found in range(3):
        one_more = np.maximum(unseen - found, 0) * max(held - found, 0) / (found + 1)
        odds *= np.where(found < wanted, one_more / np.maximum(total - found, 1), 1)
    chance: Array = odds / (odds.sum(axis=0) + 1e-9)
    return chance
