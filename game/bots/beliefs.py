"""Samples the hidden hands, weighted by how well each sample explains the plays of this deal."""

from typing import NamedTuple

import numpy as np

from game.bots.styles import EXPERT, play_with_likelihoods, rival_styles

from .vectorized.actions import Array, bits
from .vectorized.batch import Batch, draw_hands
from .vectorized.encoding import take_steps
from .vectorized.network import Network
from .vectorized.situation import Situation

_DRAWS_PER_SAMPLE = 5


class SampledGames(NamedTuple):
    """Possible games, each with a style for the rivals and a weight.

    Equal samples are merged. `errors` is the sum of their squared weights before merging, which
    gives the sampling error of a weighted mean.
    """

    batch: Batch
    styles: Array
    weights: Array
    errors: Array


def sample_games(
    situation: Situation, network: Network, samples: int, rng: np.random.Generator
) -> SampledGames:
    now = situation.now
    sizes = [0 if seat == now.mover else now.cards_left(seat) for seat in range(now.seats)]
    unseen = now.unplayed - now.hands[now.mover]
    # A ronda is rare, so it takes many more draws to find hands that hold one.
    draws = samples * _DRAWS_PER_SAMPLE * (3 if now.rondas[np.array(sizes) > 0].any() else 1)
    hidden = draw_hands(np.repeat(unseen, draws, axis=1), sizes, rng)

    # The network is slow, so a cheap estimate selects the samples that it rates. Dividing by
    # `rough` below removes that estimate from the final weights.
    rough = _rough_fit(now, hidden)
    keys = 5.0 ** np.arange(10) @ hidden
    order = np.lexsort(keys)
    starts = np.flatnonzero(np.diff(keys[:, order], prepend=-1).any(axis=0))
    mass = np.add.reduceat((rough * _ronda_fit(situation, hidden))[order], starts)
    picked, drawn = _resample(mass, 3 * samples // 2, rng)
    kept = order[starts[picked]]
    fit = _style_fit(situation, network, hidden[:, :, kept]) * (drawn / rough[kept])
    fit *= rival_styles(situation.earlier, now.mover % 2)[:, None]

    picked, repeats = _resample(fit.ravel(), samples, rng)
    styles, which = np.divmod(picked, len(kept))
    batch = now.select(np.zeros(len(picked), np.intp))
    batch.hands += hidden[:, :, kept[which]]
    # If few hands explain the plays, the samples repeat, which increases the error.
    shares = fit.sum(axis=0) / fit.sum()
    spread = np.maximum(shares[which] / drawn[which], 1 / samples)
    return SampledGames(batch, styles, repeats / samples, repeats / samples * spread)


def _rough_fit(now: Batch, hidden: Array) -> Array:
    fit = np.ones(hidden.shape[2])
    for seat in range(now.seats):
        doubt = np.where(bits(now.declined[seat]), 0.05, np.where(bits(now.passed[seat]), 0.25, 1))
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


def _resample(weights: Array, count: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """Systematic resampling. Returns the chosen indices and how often each was chosen."""
    total = weights.cumsum()
    repeats = np.diff(np.floor(total / total[-1] * count + rng.random()), prepend=0)
    picked = np.flatnonzero(repeats)
    return picked, repeats[picked]


def _style_fit(situation: Situation, network: Network, hidden: Array) -> Array:
    """Returns the likelihood of this deal's plays, by [rival style, sample].

    The partner is assumed to play in the EXPERT style.
    """
    batch, own = situation.opening.select(np.zeros(hidden.shape[2], np.intp)), situation.now.mover
    batch.hands += hidden
    fit = np.ones((3, batch.size))
    for step in situation.seen:
        mover = batch.mover
        if hidden[mover].any():
            likely = play_with_likelihoods(batch, [step], network)
            fit *= likely if (mover - own) % 2 else likely[EXPERT]
        else:
            take_steps(batch, [step])
    return fit
