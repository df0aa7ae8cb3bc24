"""Three ways in which rivals may play, and which of them fits what these rivals have shown."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from game.bots.fast import features
from game.bots.fast.actions import Array
from game.bots.fast.batch import Batch
from game.bots.fast.features import Choices
from game.bots.fast.network import Network, load_network, probabilities
from game.bots.fast.situation import HandHistory, build_deal_starts
from game.bots.fast.steps import EncodedTurn, repeat_steps, take_steps

# Like the policy; one look ahead; whatever takes the most.
EXPERT, CAREFUL, GREEDY = range(3)
_PRIOR = np.array([0.45, 0.4, 0.15])
# What the two simple styles make of points, cards, caída odds, limpia risk and the cards left open.
_STYLE_WEIGHTS = np.array([[11, 6, -19, -10, -8], [12, 5, 0, 0, 0]], np.float32)
# Nobody keeps to a style: an expert follows the policy loosely, and anyone may play at random.
_TEMPERATURE = 0.5
_RANDOM_PLAY_SHARE = 0.05


def style_logits(choices: Choices, network: Network) -> Array:
    """Logits by [style, play]."""
    simple = _STYLE_WEIGHTS @ choices.plays[: _STYLE_WEIGHTS.shape[1]]
    return np.vstack([network.ratings(choices) / _TEMPERATURE, simple])


def play_with_likelihoods(batch: Batch, steps: Sequence[EncodedTurn], network: Network) -> Array:
    """Takes the steps, as `take_steps` does. By [style, game], how likely the card was.

    A capture that stops short is judged as the whole one: its player took it for that.
    """
    actions, claimed, left = repeat_steps(steps, batch.size)
    batch.claim(claimed)
    choices = features.build_choices(batch, actions)
    shares = probabilities(choices, style_logits(choices, network))
    made = choices.actions == actions[choices.games]
    likely: Array = shares[:, made] + _RANDOM_PLAY_SHARE / batch.cards_left(batch.mover)
    batch.play(actions, left)
    return likely


@lru_cache(maxsize=256)
def rival_styles(earlier: HandHistory, side: int) -> Array:
    """The chance of each style, from this hand's finished deals: their cards are all known now."""
    fit, plies = _PRIOR.copy(), 5 * earlier.seats
    if earlier.steps:
        batch = build_deal_starts(earlier).select(np.arange(len(earlier.steps) // plies))
        for ply in range(plies - earlier.seats):
            if ply % 2 == side:
                take_steps(batch, earlier.steps[ply::plies])
            else:
                fit *= play_with_likelihoods(
                    batch, earlier.steps[ply::plies], load_network(earlier.seats)
                ).prod(axis=1)
    chances: Array = 0.9 * fit / fit.sum() + 0.1 * _PRIOR
    return chances
