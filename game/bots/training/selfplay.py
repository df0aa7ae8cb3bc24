"""Generates training data by self-play, one deal at a time.

At each decision the game forks: one copy plays the policy's move, and others play plausible
alternatives. All copies finish the deal with the same cards and random numbers, so most of the luck
cancels out of the differences between their results.
"""

from typing import NamedTuple

import numpy as np

from game.rules import OPTIONS as OPTION_VALUES
from game.rules import PRESETS

from ..vectorized import features
from ..vectorized.actions import WIDTH, Array, columns
from ..vectorized.batch import OPTIONS, RULES, Batch, draw_hands
from ..vectorized.network import RATING_UNIT, Network, by_action, probabilities, stakes
from ..vectorized.situation import option_column

_PRESETS = np.hstack([option_column(rules) for rules in PRESETS.values()])
# The share of games against a simple style, so that the policy also learns to beat weak players.
_SPARRING_SHARE = 0.4


class TrainingData(NamedTuple):
    """For the policy: the inputs of plays `made`, of `alternatives`, and their `gains` in rating
    units.

    For the value network: the `standings` before a deal, and side 0's `chances` after it.
    """

    made: Array
    alternatives: Array
    gains: Array
    standings: Array
    chances: Array


class SelfPlay:
    def __init__(self, seats: int, count: int, rng: np.random.Generator) -> None:
        self.rng, self.count = rng, count
        self.batch = Batch.fresh(seats, self._options(count))
        # The side that plays a simple style in place of the policy, or -1.
        self.sparring = np.full(count, -1)
        self.styles = np.zeros((5, count), np.float32)
        self.sparring_results: list[bool] = []

    def play_deal(self, network: Network, temperature: float) -> TrainingData:
        batch, count = self.batch, self.count
        standings, before = features.build_value_inputs(batch), network.win_chance(batch)
        batch.give(draw_hands(batch.unplayed, [5] * batch.seats, self.rng))
        origin = np.arange(count)
        made, alternatives, signs = [], [], []
        while not batch.deal_is_over:
            side, choices = batch.mover % 2, features.build_choices(batch)
            table = origin[choices.games]
            spars = self.sparring[table] == side
            styled = (columns(self.styles, table) * choices.plays[:5]).sum(axis=0)
            logits = np.where(spars, styled, network.ratings(choices) / temperature)
            noise = self.rng.gumbel(size=count * WIDTH)[table * WIDTH + choices.actions]
            chosen = by_action(choices, logits + noise).argmax(axis=1)

            is_chosen = choices.actions == chosen[choices.games]
            worth_a_try = self.rng.random(len(table)) < 0.06 + 4 * probabilities(choices, logits)
            live = (choices.games < count) & (batch.winner[choices.games] < 0) & ~spars
            forks = np.flatnonzero(live & worth_a_try & ~is_chosen)
            parents = choices.games[forks]
            context = columns(choices.context, parents)
            made_plays = np.flatnonzero(is_chosen)[parents]
            made.append(np.vstack([context, columns(choices.plays, made_plays)]))
            alternatives.append(np.vstack([context, columns(choices.plays, forks)]))
            signs.append(np.full(len(forks), 1 - 2 * side))

            batch = Batch(
                np.hstack([batch.data, columns(batch.data, parents)]), batch.seats, batch.ply
            )
            origin = np.concatenate([origin, parents])
            batch.play(np.concatenate([chosen, choices.actions[forks]]))

        after = network.close_deal(batch)
        parents = origin[count:]
        gains = (after[count:] - after[parents]) * np.concatenate(signs)
        gains /= RATING_UNIT * stakes(before)[parents]
        even = self.sparring < 0
        lesson = TrainingData(
            np.hstack(made), np.hstack(alternatives), gains, standings[:, even], after[:count][even]
        )
        self.batch = batch.select(np.arange(count))
        self.sparring = np.where((self.batch.deal == 0) & ~even, 1 - self.sparring, self.sparring)
        self._restart(np.flatnonzero(self.batch.winner >= 0))
        return lesson

    def _restart(self, tables: Array) -> None:
        rng, count = self.rng, len(tables)
        sparred = tables[self.sparring[tables] >= 0]
        self.sparring_results += list(self.batch.winner[sparred] != self.sparring[sparred])
        self.batch.data[:, tables] = Batch.fresh(self.batch.seats, self._options(count)).data
        spars = rng.random(count) < _SPARRING_SHARE
        self.sparring[tables] = np.where(spars, rng.integers(2, size=count), -1)
        care = rng.uniform(0.5, 1.2, count) * (rng.random(count) < 0.75)
        greed = rng.uniform(0.15, 0.7, count)
        style = np.zeros((5, count))
        style[features.POINTS], style[features.CARDS] = 1, greed
        style[features.CAIDA_ODDS] = -care
        style[features.LIMPIA_RISK] = -care * rng.random(count)
        style[features.REPLY_CARDS] = -care * greed * rng.random(count)
        self.styles[:, tables] = style * rng.uniform(20, 100, count)

    def _options(self, count: int) -> Array:
        """Draws the rules of new games: mostly clasico, then other presets or random options."""
        mixed = np.zeros((len(RULES), count), np.int16)
        mixed[: len(OPTIONS)] = [self.rng.choice(OPTION_VALUES[name], count) for name in OPTIONS]
        kind = self.rng.choice(4, count, p=[0.64, 0.1, 0.14, 0.12])
        return np.where(kind == 3, mixed, _PRESETS[:, kind % 3])
