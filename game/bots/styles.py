"""Three models of how a rival plays, and the probability of each given the rival's plays."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from .vectorized import features
from .vectorized.actions import Array
from .vectorized.batch import Batch
from .vectorized.encoding import EncodedTurn, repeat_steps, take_steps
from .vectorized.features import Choices
from .vectorized.network import Network, load_network, probabilities
from .vectorized.situation import HandHistory, build_deal_starts

# EXPERT follows the policy network, CAREFUL looks one move ahead, and GREEDY takes the most.
EXPERT, CAREFUL, GREEDY = range(3)
_PRIOR = np.array([0.45, 0.4, 0.15])
# CAREFUL's and GREEDY's weights for points, cards, caída odds, limpia risk and reply cards.
_STYLE_WEIGHTS = np.array([[11, 6, -19, -10, -8], [12, 5, 0, 0, 0]], np.float32)
# No real player follows a style exactly, so every play keeps some probability.
_TEMPERATURE = 0.5
_RANDOM_PLAY_SHARE = 0.05


def style_logits(choices: Choices, network: Network) -> Array:
    """Returns logits by [style, play]."""
    simple = _STYLE_WEIGHTS @ choices.plays[: _STYLE_WEIGHTS.shape[1]]
    return np.vstack([network.ratings(choices) / _TEMPERATURE, simple])


def play_with_likelihoods(batch: Batch, steps: Sequence[EncodedTurn], network: Network) -> Array:
    """Plays the steps, and returns the likelihood of each one by [style, game].

    A short capture is rated as the complete one, because its player believed that it was complete.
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
    """Returns each style's probability, from this hand's finished deals, which hide no card."""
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
