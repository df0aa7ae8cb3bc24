"""Two small networks for each seat count: one rates plays, one gives the chance of winning."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from game.bots.fast.actions import WIDTH, Array
from game.bots.fast.batch import Batch, first_plays
from game.bots.fast.features import Choices, build_value_inputs

WEIGHTS = Path(__file__).parent.parent / "weights"
# One unit of a rating is this much chance of winning in an even game: about one point.
RATING_UNIT = 0.02
# Plays are rated a block at a time, which keeps the hidden layers in the processor's cache.
_BLOCK = 384


@dataclass
class Network:
    """Each list holds the matrices of two rectified layers and a linear one."""

    policy: list[Array]
    value: list[Array]

    def ratings(self, choices: Choices) -> Array:
        """How good each play is. Only differences within one game mean anything."""
        first, shared = self.policy[0], len(choices.context)
        context = choices.context.T @ first[:shared]
        ratings = np.empty(len(choices.games), np.float32)
        for start in range(0, len(ratings), _BLOCK):
            block = slice(start, start + _BLOCK)
            hidden = choices.plays[:, block].T @ first[shared:]
            hidden += context.take(choices.games[block], axis=0)
            ratings[block] = _finish(hidden, self.policy)
        return ratings + choices.bonus

    def win_chance(self, batch: Batch) -> Array:
        """Side 0's chance of the chica, between two deals."""
        chance = 0.5 + 0.5 * np.tanh(
            0.5 * _finish(build_value_inputs(batch).T @ self.value[0], self.value)
        )
        return np.where(batch.winner < 0, chance, batch.winner == 0)

    def close_deal(self, batch: Batch) -> Array:
        """Close a deal that has been played out; the chance of the side that led it."""
        exchanged = batch.close_deal()
        chance = self.win_chance(batch)
        return np.where(exchanged, 1 - chance, chance)

    def save(self, path: Path) -> None:
        np.savez_compressed(path, *self.policy, *self.value)

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path) as stored:
            matrices = [stored[f"arr_{index}"] for index in range(6)]
        return cls(matrices[:3], matrices[3:])


@cache
def load_network(seats: int) -> Network:
    return Network.load(WEIGHTS / f"seats{seats}.npz")


def relu(values: Array) -> Array:
    # NumPy compares with an array several times faster than with a scalar.
    return np.maximum(values, np.zeros(values.shape, np.float32), out=values)


def _finish(hidden: Array, layers: list[Array]) -> Array:
    hidden = relu(hidden) @ layers[1]
    output: Array = relu(hidden) @ layers[2][:, 0]
    return output


def by_action(choices: Choices, values: Array) -> Array:
    """Values of plays by [game, action], with minus infinity for what is not legal."""
    table = np.full((choices.context.shape[1], WIDTH), -np.inf, np.float32)
    table.ravel()[choices.games * WIDTH + choices.actions] = values
    return table


def probabilities(choices: Choices, logits: Array) -> Array:
    """A softmax over the plays of each game, which run along the last axis."""
    games, starts = choices.games, first_plays(choices.games)
    top = np.maximum.reduceat(logits, starts, axis=-1).take(games, axis=-1)
    odds = np.exp(np.maximum(logits - top, -30))
    shares: Array = odds / np.add.reduceat(odds, starts, axis=-1).take(games, axis=-1)
    return shares


def stakes(chance: Array) -> Array:
    """How far a point moves the chance of winning, as a share of what it does in an even game."""
    share: Array = 0.1 + 0.9 * np.abs(4 * chance * (1 - chance)) ** 0.75
    return share
