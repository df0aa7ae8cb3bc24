"""The two top levels: the policy's instinct, and that instinct checked by playing the deal out."""

from typing import NamedTuple

import numpy as np

from game.bots import endgame
from game.bots.beliefs import imagine
from game.bots.fast import features
from game.bots.fast.actions import Array
from game.bots.fast.batch import Batch
from game.bots.fast.network import RATING_UNIT, Network, by_action, shipped, stakes
from game.bots.fast.situation import Situation
from game.bots.knowledge import digest
from game.rules import Move

# In rating units: how loosely level 6 follows the policy, how far under the best rating a play
# is still searched, and how wrong the policy's gap between two plays tends to be.
_LOOSENESS = 0.3
_DOUBT = 0.6
_POLICY_ERROR = 0.3
_CANDIDATES = 3
_GUESSES = 128
_RIVAL_SLIP = 0.3


class Estimate(NamedTuple):
    """The mover's chance after each action, and the standard error of its gap to the first."""

    chances: Array
    errors: Array


def instinctive_move(situation: Situation) -> Move:
    choices = features.choices(situation.now)
    whims = [digest(situation.view, f"whim {action}") % 1000 for action in choices.actions]
    noise = -np.log(-np.log((np.array(whims) + 0.5) / 1000))
    ratings = shipped(situation.now.seats).ratings(choices) + _LOOSENESS * noise
    return situation.moves[choices.actions[ratings.argmax()]]


def searched_move(situation: Situation) -> Move:
    now, network = situation.now, shipped(situation.now.seats)
    if endgame.is_open(now):
        solved = endgame.solve(now, network, _RIVAL_SLIP)
        return situation.moves[max(solved, key=solved.__getitem__)]

    choices = features.choices(now)
    ratings = network.ratings(choices)
    order = np.argsort(-ratings, kind="stable")[:_CANDIDATES]
    order = order[ratings[order] > ratings.max() - _DOUBT]
    actions = choices.actions[order]
    if len(actions) == 1:
        return situation.moves[actions[0]]

    chances, errors = estimate(situation, actions, _GUESSES, "search")
    unit = RATING_UNIT * stakes(chances[0])
    trust = 1 / (1 + (errors / (_POLICY_ERROR * unit)) ** 2)
    gaps = trust * (chances - chances[0]) + (1 - trust) * (ratings[order] - ratings.max()) * unit
    return situation.moves[actions[gaps.argmax()]]


def appraise(situation: Situation, actions: list[int], guesses: int) -> Estimate:
    """A second opinion for the review: fresh guesses, and no hope that the rival slips."""
    if endgame.is_open(situation.now):
        solved = endgame.solve(situation.now, shipped(2), slip=0)
        return Estimate(np.array([solved[action] for action in actions]), np.zeros(len(actions)))
    return estimate(situation, np.array(actions), guesses, "review")


def estimate(situation: Situation, actions: Array, guesses: int, purpose: str) -> Estimate:
    """Tries every action in the same imagined worlds, so that their luck is the same."""
    network = shipped(situation.now.seats)
    rng = np.random.default_rng(digest(situation.view, purpose))
    worlds = imagine(situation, network, guesses, rng)
    count = worlds.batch.size
    batch = worlds.batch.select(np.tile(np.arange(count), len(actions)))
    batch.play(np.repeat(actions, count))
    results = _play_out(batch, network).reshape(len(actions), count)
    if situation.now.mover % 2:
        results = 1 - results
    chances = results @ worlds.weights
    spread = results - results[0] - (chances - chances[0])[:, None]
    return Estimate(chances, np.sqrt(spread**2 @ worlds.errors))


def _play_out(batch: Batch, network: Network) -> Array:
    """Each seat sees only its own cards: one that saw the others' would never risk a caída."""
    while not batch.deal_is_over:
        games, actions = batch.legal()
        if len(games) > batch.size:
            undecided = np.flatnonzero(np.bincount(games) > 1)
            actions = actions[np.diff(games, prepend=-1) > 0]
            choices = features.choices(batch.select(undecided))
            actions[undecided] = by_action(choices, network.ratings(choices)).argmax(axis=1)
        batch.play(actions)
    return network.close_deal(batch)
