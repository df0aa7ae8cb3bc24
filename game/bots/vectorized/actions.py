"""Lookup tables for the result of every play on every mesa.

Suits never matter, so a mesa is a ten-bit mask of ranks. A play is one of 21 actions: ten that
match or lay a rank, and eleven additions.
"""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

MESAS = 1024
ACTIONS: tuple[tuple[int, tuple[int, ...]], ...] = (
    *((rank, ()) for rank in range(10)),
    *(
        (rank, addends)
        for rank in range(7)
        for size in (2, 3)
        for addends in combinations(range(rank), size)
        if sum(addends) + size == rank + 1
    ),
)
WIDTH = len(ACTIONS)
RANK = np.array([rank for rank, _ in ACTIONS])
RANK_COLUMN = np.arange(10, dtype=np.int16)[:, None]
RANK_BIT = (1 << np.arange(10)).astype(np.int16)


def bits(masks: Array) -> Array:
    """Expands rank masks into ten rows of zeros and ones."""
    spread: Array = (masks >> RANK_COLUMN) & 1
    return spread


# The number of ranks in each mask.
SIZE = bits(np.arange(MESAS)).sum(axis=0).astype(np.int16)


def columns(matrix: Array, chosen: Array) -> Array:
    # Indices are always in range. mode="wrap" only skips a bounds check that doubles the time.
    return matrix.take(chosen, axis=1, mode="wrap")


def _outcomes() -> tuple[Array, Array, Array]:
    mesa = np.arange(MESAS, dtype=np.int16)
    after = np.zeros((MESAS, WIDTH), np.int16)
    captures = np.zeros((2, MESAS, WIDTH), bool)
    for action, (rank, addends) in enumerate(ACTIONS):
        needed = sum(1 << addend for addend in addends or (rank,))
        possible = mesa & needed == needed
        left, running = mesa & ~needed, possible
        for above in range(rank + 1, 10):
            running = running & (left >> above & 1 == 1)
            left = np.where(running, left & ~(1 << above), left)
        after[:, action] = np.where(possible, left, mesa | 1 << rank)
        captures[0, :, action] = possible
        captures[1, :, action] = possible & (len(addends) < 3)
    taken = np.where(captures[0], SIZE[:, None] - SIZE[after] + 1, 0).astype(np.int16)
    return after, taken, captures.reshape(2 * MESAS, WIDTH)


def _best_by_rank(values: Array) -> Array:
    return np.stack([values[:, rank == RANK].max(axis=1) for rank in range(10)])


# Indexed by [mesa, action]. TAKEN includes the capturing card.
AFTER, TAKEN, _CAPTURES = _outcomes()

# These tables are indexed by layout: the mesa, plus MESAS under `two_card_additions`.
MOST_TAKEN = _best_by_rank(np.tile(TAKEN, (2, 1)) * _CAPTURES).astype(np.float32)
CLEARS = _best_by_rank(np.tile(AFTER == 0, (2, 1)) & _CAPTURES).astype(np.float32)
CAPTURING_RANKS = (RANK_BIT @ (MOST_TAKEN > 0)).astype(np.int16)
CLEARING_RANKS = (RANK_BIT @ (CLEARS > 0)).astype(np.int16)
LEGAL = _CAPTURES.copy()
LEGAL[:, :10] |= (MOST_TAKEN == 0).T

# Whether a hand can play an action, indexed by [mask of the hand's ranks, action].
HELD = np.ascontiguousarray(bits(np.arange(MESAS))[RANK].T == 1)
