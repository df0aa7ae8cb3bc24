"""Guesses at the hidden hands, each weighted by how well it explains this deal so far."""

from typing import NamedTuple

import numpy as np

from game.bots.fast.actions import Array, bits
from game.bots.fast.batch import Batch, draw_hands
from game.bots.fast.network import Network
from game.bots.fast.situation import Situation
from game.bots.fast.steps import take_steps
from game.bots.styles import EXPERT, play_with_likelihoods, rival_styles

_DRAWS_PER_GUESS = 5


class SampledGames(NamedTuple):
    """Games as they may really stand, each with a style for the rivals. `errors` is a world's
    squared weight had equal guesses not been merged: the sampling error of a mean follows."""

    batch: Batch
    styles: Array
    weights: Array
    errors: Array


def sample_games(
    situation: Situation, network: Network, guesses: int, rng: np.random.Generator
) -> SampledGames:
    now = situation.now
    sizes = [0 if seat == now.mover else now.cards_left(seat) for seat in range(now.seats)]
    unseen = now.unplayed - now.hands[now.mover]
    # A ronda is rare, so it takes many more draws to find hands that hold one.
    draws = guesses * _DRAWS_PER_GUESS * (3 if now.rondas[np.array(sizes) > 0].any() else 1)
    hidden = draw_hands(np.repeat(unseen, draws, axis=1), sizes, rng)

    # Cheap evidence picks the guesses worth the policy's time; the policy then replaces it.
    rough = _rough_fit(now, hidden)
    keys = 5.0 ** np.arange(10) @ hidden
    order = np.lexsort(keys)
    starts = np.flatnonzero(np.diff(keys[:, order], prepend=-1).any(axis=0))
    mass = np.add.reduceat((rough * _ronda_fit(situation, hidden))[order], starts)
    picked, drawn = _resample(mass, 3 * guesses // 2, rng)
    kept = order[starts[picked]]
    fit = _style_fit(situation, network, hidden[:, :, kept]) * (drawn / rough[kept])
    fit *= rival_styles(situation.earlier, now.mover % 2)[:, None]

    picked, repeats = _resample(fit.ravel(), guesses, rng)
    styles, which = np.divmod(picked, len(kept))
    batch = now.select(np.zeros(len(picked), np.intp))
    batch.hands += hidden[:, :, kept[which]]
    # Where few hands explain the plays, the same few guesses were picked again and again.
    shares = fit.sum(axis=0) / fit.sum()
    spread = np.maximum(shares[which] / drawn[which], 1 / guesses)
    return SampledGames(batch, styles, repeats / guesses, repeats / guesses * spread)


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
    """Picks by weight at even steps; returns what was picked, and how many times."""
    total = weights.cumsum()
    repeats = np.diff(np.floor(total / total[-1] * count + rng.random()), prepend=0)
    picked = np.flatnonzero(repeats)
    return picked, repeats[picked]


def _style_fit(situation: Situation, network: Network, hidden: Array) -> Array:
    """By [rivals' style, guess], how likely the plays of this deal were. A partner is an expert."""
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
