"""The policy network, which rates plays, and the value network, which gives the win chance."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from .actions import WIDTH, Array
from .batch import Batch, first_plays
from .features import Choices, build_value_inputs

WEIGHTS = Path(__file__).parent.parent / "weights"
# The win chance that one rating unit (about one point) is worth in an even game.
RATING_UNIT = 0.02
# Plays are rated in blocks, so that the hidden layers fit in the CPU cache.
_BLOCK = 384


@dataclass
class Network:
    """Each list has the weight matrices of two ReLU layers and a linear output layer."""

    policy: list[Array]
    value: list[Array]

    def ratings(self, choices: Choices) -> Array:
        """Rates each play. Ratings can only be compared within one game."""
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
        """Returns side 0's chance of winning the chica, for games between two deals."""
        chance = 0.5 + 0.5 * np.tanh(
            0.5 * _finish(build_value_inputs(batch).T @ self.value[0], self.value)
        )
        return np.where(batch.winner < 0, chance, batch.winner == 0)

    def close_deal(self, batch: Batch) -> Array:
        """Closes a finished deal, and returns the win chance of the side that led it."""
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
    """Arranges the values of plays by [game, action], with -inf for illegal actions."""
    table = np.full((choices.context.shape[1], WIDTH), -np.inf, np.float32)
    table.ravel()[choices.games * WIDTH + choices.actions] = values
    return table


def probabilities(choices: Choices, logits: Array) -> Array:
    """Returns a softmax over each game's plays, which are on the last axis."""
    games, starts = choices.games, first_plays(choices.games)
    top = np.maximum.reduceat(logits, starts, axis=-1).take(games, axis=-1)
    odds = np.exp(np.maximum(logits - top, -30))
    shares: Array = odds / np.add.reduceat(odds, starts, axis=-1).take(games, axis=-1)
    return shares


def stakes(chance: Array) -> Array:
    """Returns how much a point changes the win chance, relative to an even game."""
    share: Array = 0.1 + 0.9 * np.abs(4 * chance * (1 - chance)) ** 0.75
    return share
