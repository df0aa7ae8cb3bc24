"""The two top levels: the policy's instinct, and that instinct checked by playing the deal out."""

from typing import NamedTuple

import numpy as np

from game.bots import endgame
from game.bots.beliefs import Worlds, imagine
from game.bots.fast import features
from game.bots.fast.actions import WIDTH, Array
from game.bots.fast.batch import first_plays
from game.bots.fast.network import RATING_UNIT, Network, by_action, shipped, stakes
from game.bots.fast.situation import Situation
from game.bots.knowledge import digest
from game.bots.styles import preferences, rival_styles
from game.rules import Move

# By cards in hand, in rating units: how wrong the policy's gap between two plays tends to be, and
# how far under the best rating a play is still searched. A search pays most late in a deal, where
# it is also cheapest.
_POLICY_ERROR = {5: 0.5, 4: 0.8, 3: 1.2, 2: 2.0, 1: 2.0}
_DOUBT = {
    2: {5: 0.5, 4: 1.4, 3: 2.2, 2: 3.0, 1: 3.0},
    4: {5: 0.0, 4: 0.4, 3: 1.3, 2: 2.5, 1: 2.5},
}
_CANDIDATES = 4
_GUESSES = 224
# The share of its looseness that a rival keeps when a deal is played out.
_WHIM = 0.5
_HAND_KEY = 5 ** np.arange(10, dtype=np.int64)
_LINE_MIXER = 0x1E3779B97F4A7C15
_EXPERT_ONLY = np.array([1.0, 0, 0])


class Estimate(NamedTuple):
    """The mover's chance after each action, and the standard error of its gap to the first."""

    chances: Array
    errors: Array


def instinctive_move(situation: Situation) -> Move:
    choices = features.choices(situation.now)
    ratings = shipped(situation.now.seats).ratings(choices)
    return situation.moves[choices.actions[ratings.argmax()]]


def searched_move(situation: Situation) -> Move:
    now, network = situation.now, shipped(situation.now.seats)
    if endgame.is_open(now):
        solved = endgame.solve(now, network, rival_styles(situation.earlier, now.mover))
        return situation.moves[max(solved, key=solved.__getitem__)]

    choices = features.choices(now)
    ratings = network.ratings(choices)
    order = np.argsort(-ratings, kind="stable")[:_CANDIDATES]
    cards = now.cards_left(now.mover)
    doubt = _DOUBT[now.seats][cards] * stakes(network.win_chance(now))
    order = order[ratings[order] >= ratings.max() - doubt]
    actions = choices.actions[order]
    if len(actions) == 1:
        return situation.moves[actions[0]]

    chances, errors = estimate(situation, actions, _GUESSES, "search")
    unit = RATING_UNIT * stakes(chances[0])
    trust = 1 / (1 + (errors / (_POLICY_ERROR[cards] * unit)) ** 2)
    gaps = trust * (chances - chances[0]) + (1 - trust) * (ratings[order] - ratings.max()) * unit
    return situation.moves[actions[gaps.argmax()]]


def appraise(situation: Situation, actions: list[int], guesses: int) -> Estimate:
    """A second opinion for the review: fresh guesses, or a last deal's best answers."""
    if endgame.is_open(situation.now):
        solved = endgame.solve(situation.now, shipped(2), _EXPERT_ONLY)
        return Estimate(np.array([solved[action] for action in actions]), np.zeros(len(actions)))
    return estimate(situation, np.array(actions), guesses, "review")


def estimate(situation: Situation, actions: Array, guesses: int, purpose: str) -> Estimate:
    """Tries every action in the same imagined worlds, so that their luck is the same."""
    network, side = shipped(situation.now.seats), situation.now.mover % 2
    rng = np.random.default_rng(digest(situation.view, purpose))
    worlds = imagine(situation, network, guesses, rng)
    results = _play_out(worlds, actions, network, rng).reshape(len(actions), -1)
    if side:
        results = 1 - results
    chances = results @ worlds.weights
    spread = results - results[0] - (chances - chances[0])[:, None]
    return Estimate(chances, np.sqrt(spread**2 @ worlds.errors))


def _play_out(worlds: Worlds, first: Array, network: Network, rng: np.random.Generator) -> Array:
    """Each seat sees only its own cards: one that saw the others' would never risk a caída."""
    count, side = worlds.batch.size, worlds.batch.mover % 2
    world = np.tile(np.arange(count), len(first))
    batch, actions = worlds.batch.select(world), np.repeat(first, count)
    # Games with the same line of play and the same hand to move need only be rated once.
    line = np.zeros(batch.size, np.int64)
    whims = _WHIM * rng.gumbel(size=(count, WIDTH)).astype(np.float32)[world]
    while True:
        batch.play(actions)
        line = line * _LINE_MIXER + actions
        if batch.deal_is_over:
            return network.close_deal(batch)
        games, legal = batch.legal()
        actions = legal[first_plays(games)]
        undecided = np.flatnonzero(np.bincount(games) > 1)
        if len(undecided):
            keys = (line * _LINE_MIXER + _HAND_KEY @ batch.hands[batch.mover])[undecided]
            _, distinct, which = np.unique(keys, return_index=True, return_inverse=True)
            choices = features.choices(batch.select(undecided[distinct]))
            if batch.mover % 2 == side:
                actions[undecided] = by_action(choices, network.ratings(choices)).argmax(1)[which]
            else:
                liked = np.array([by_action(choices, row) for row in preferences(choices, network)])
                liking = liked[worlds.styles[world[undecided]], which] + whims[undecided]
                actions[undecided] = liking.argmax(axis=1)
