"""Guesses at the hidden hands, each weighted by how well it explains this deal so far."""

from typing import NamedTuple

import numpy as np

from game.bots.fast import features
from game.bots.fast.actions import Array, bits
from game.bots.fast.batch import Batch, draw_hands
from game.bots.fast.network import Network, probabilities
from game.bots.fast.situation import Situation

_DRAWS_PER_GUESS = 6
# Others are taken to play like the policy, but loosely, and now and then at random.
_TEMPERATURE = 0.35
_STRAY = 0.04


class Worlds(NamedTuple):
    """Games as they may really stand. `errors` is each one's squared weight had repeated guesses
    not been merged, from which the sampling error of a mean follows."""

    batch: Batch
    weights: Array
    errors: Array


def imagine(
    situation: Situation, network: Network, guesses: int, rng: np.random.Generator
) -> Worlds:
    now = situation.now
    sizes = [0 if seat == now.mover else now.cards_left(seat) for seat in range(now.seats)]
    unseen = now.unplayed - now.hands[now.mover]
    # A ronda is rare, so it takes many more draws to find hands that hold one.
    draws = guesses * _DRAWS_PER_GUESS * (3 if now.rondas[np.array(sizes) > 0].any() else 1)
    hidden = draw_hands(np.repeat(unseen, draws, axis=1), sizes, rng)

    # Cheap evidence picks the guesses worth the policy's time; the policy then replaces it.
    rough = _rough_fit(now, hidden)
    picked = _resample(hidden, rough * _ronda_fit(situation, hidden), guesses, rng)
    kept, repeats = np.unique(picked, return_counts=True)
    hidden = hidden[:, :, kept]
    weights = repeats * _policy_fit(situation, network, hidden) / rough[kept]
    weights /= weights.sum()

    batch = now.select(np.zeros(len(kept), np.intp))
    batch.hands += hidden
    return Worlds(batch, weights, weights**2 / repeats)


def _rough_fit(now: Batch, hidden: Array) -> Array:
    fit = np.ones(hidden.shape[2])
    for seat in range(now.seats):
        doubt = np.where(bits(now.declined[seat]), 0.04, np.where(bits(now.passed[seat]), 0.4, 1))
        fit *= np.exp(np.log(doubt[:, 0]) @ (hidden[seat] > 0))
    return fit


def _ronda_fit(situation: Situation, hidden: Array) -> Array:
    opening, rules = situation.opening, situation.view.rules
    most = (hidden + opening.hands).max(axis=1)
    fit = np.ones(hidden.shape[2])
    for seat in range(opening.seats):
        paid_later = rules.ronda * opening.rondas[seat + 2 :: 2, 0].sum()
        if opening.rondas[seat, 0]:
            fit[most[seat] < 3] *= 1e-9
        elif rules.ronda and opening.scores[seat % 2, 0] - paid_later < 30:
            fit[most[seat] >= 3] *= 1e-9
        if rules.four_of_a_kind_wins:
            fit[most[seat] == 4] *= 1e-9
    return fit


def _resample(hidden: Array, weights: Array, count: int, rng: np.random.Generator) -> Array:
    """Draws by weight at even steps through the sorted hands; equal hands get the same index."""
    keys = 5.0 ** np.arange(10) @ hidden
    order = np.lexsort(keys)
    keys = keys[:, order]
    starts = np.flatnonzero(np.diff(keys, prepend=-1).any(axis=0))
    total = np.add.reduceat(weights[order], starts).cumsum()
    marks = (np.arange(count) + rng.random()) / count * total[-1]
    picked: Array = order[starts[np.searchsorted(total, marks).clip(max=len(starts) - 1)]]
    return picked


def _policy_fit(situation: Situation, network: Network, hidden: Array) -> Array:
    batch = situation.opening.select(np.zeros(hidden.shape[2], np.intp))
    batch.hands += hidden
    fit = np.ones(batch.size)
    for action in situation.seen:
        if batch.mover != situation.now.mover and hidden[batch.mover].any():
            choices = features.choices(batch)
            likely = probabilities(choices, network.ratings(choices) / _TEMPERATURE)
            fit *= likely[choices.actions == action] + _STRAY / batch.cards_left(batch.mover)
        batch.play(np.full(batch.size, action))
    return fit
