"""Evaluates turns by playing out the deal in many samples of the hidden hands."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.bots import endgame
from game.bots.beliefs import sample_games
from game.bots.styles import rival_styles, style_logits
from game.rules import DECK, Claim, Move

from .deductions import after_claim, hash_view
from .vectorized import features
from .vectorized.actions import MESAS, WIDTH, Array
from .vectorized.batch import Batch, first_plays
from .vectorized.encoding import EncodedTurn, encode_cards, take_steps
from .vectorized.network import Network, by_action, load_network
from .vectorized.situation import Situation

# The scale of the random noise in a rival's choices during a playout.
_NOISE = 0.5
_HAND_KEY = 5 ** np.arange(10, dtype=np.int64)
_LINE_MIXER = 0x1E3779B97F4A7C15
_EXPERT_ONLY = np.array([1.0, 0, 0])


class Turn(NamedTuple):
    """A move, and the claim made before it, if any."""

    move: Move
    claim: Claim | None = None


class Estimate(NamedTuple):
    """The mover's win chance after each turn, and the standard error of its gap to turn 0."""

    chances: Array
    errors: Array


class _Variation(NamedTuple):
    """One of the turns, with the mask of ranks that the next seat then claims (`answer`)."""

    turn: int
    step: EncodedTurn
    answer: int


def estimate(
    situation: Situation, turns: Sequence[Turn], samples: int, purpose: str, *, wary: bool = False
) -> Estimate:
    """Evaluates every turn on the same samples, so that luck cancels out of their differences.

    The last deal of two seats is solved instead, against perfect play if `wary`. If a turn misses
    cards, the next seat claims or leaves them, whichever is worse for the mover.
    """
    now, network = situation.now, load_network(situation.now.seats)
    side, lines = now.mover % 2, _variations(situation, turns)
    steps, answers = [line.step for line in lines], np.array([li.answer for li in lines], np.int16)
    if endgame.is_solvable(now):
        batch, weights, errors = endgame.reveal_hands(now, len(lines)), np.ones(1), np.zeros(1)
        take_steps(batch, steps)
        batch.claim(answers)
        styles = _EXPERT_ONLY if wary else rival_styles(situation.earlier, side)
        results = endgame.solve(batch, side, network, styles)
    else:
        rng = np.random.default_rng(hash_view(situation.view, purpose))
        sampled = sample_games(situation, network, samples, rng)
        weights, errors = sampled.weights, sampled.errors
        batch = sampled.batch.select(np.tile(np.arange(len(weights)), len(lines)))
        take_steps(batch, steps)
        batch.claim(answers.repeat(len(weights)) * ~_can_fall(batch))
        results = _play_out(batch, side, sampled.styles, network, rng)

    results = results.reshape(len(lines), -1)
    chances = results @ weights
    worst = [
        min((n for n, line in enumerate(lines) if line.turn == turn), key=chances.item)
        for turn in range(len(turns))
    ]
    results, chances = results[worst], chances[worst]
    spread = results - results[0] - (chances - chances[0])[:, None]
    return Estimate(chances, np.sqrt(spread**2 @ errors))


def _variations(situation: Situation, turns: Sequence[Turn]) -> list[_Variation]:
    view, lines = situation.view, []
    for number, (move, claim) in enumerate(turns):
        answers = [0]
        if view.rules.by_eye and len(view.plays) + 1 < len(DECK):
            play = next(p for p in after_claim(view, claim).legal_plays() if p.move == move)
            answers += [encode_cards(missed.cards) for missed in play.missed]
        lines += [_Variation(number, situation.step(move, claim), answer) for answer in answers]
    return lines


def _can_fall(batch: Batch) -> Array:
    can: Array = (batch.last >= 0) & (batch.hands[batch.mover, batch.last, range(batch.size)] > 0)
    return can


def _play_out(
    batch: Batch, side: int, styles: Array, network: Network, rng: np.random.Generator
) -> Array:
    """Returns the side's win chance in each game. The batch holds all samples once per variation.

    Each seat sees only its own cards. A seat that saw the other hands would never risk a caída.
    """
    line, world = np.divmod(np.arange(batch.size, dtype=np.int64), len(styles))
    noise = _NOISE * rng.gumbel(size=(len(styles), WIDTH)).astype(np.float32)[world]
    while not batch.deal_is_over:
        # Games with the same line of play and the same hand to move need only be rated once.
        line = line * _LINE_MIXER + batch.mesa + MESAS * batch.scores.sum(axis=0)
        games, legal = batch.legal()
        actions = legal[first_plays(games)]
        undecided = np.flatnonzero(np.bincount(games) > 1)
        if len(undecided):
            keys = (line * _LINE_MIXER + _HAND_KEY @ batch.hands[batch.mover])[undecided]
            _, distinct, which = np.unique(keys, return_index=True, return_inverse=True)
            choices = features.build_choices(batch.select(undecided[distinct]))
            if batch.mover % 2 == side:
                actions[undecided] = by_action(choices, network.ratings(choices)).argmax(1)[which]
            else:
                logits = np.array(
                    [by_action(choices, row) for row in style_logits(choices, network)]
                )
                noisy = logits[styles[world[undecided]], which] + noise[undecided]
                actions[undecided] = noisy.argmax(axis=1)
        batch.play(actions)
        line = line * _LINE_MIXER + actions
    chances = network.close_deal(batch)
    return 1 - chances if side else chances
