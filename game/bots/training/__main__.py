"""Train the networks for one seat count by self-play."""

import argparse
from pathlib import Path

import numpy as np
from tqdm import trange

from game.bots.training.learner import Learner, random_layers
from game.bots.training.selfplay import SelfPlay, TrainingData

from ..vectorized import features
from ..vectorized.actions import Array
from ..vectorized.batch import draw_hands
from ..vectorized.network import WEIGHTS, Network

TABLES = 384


def _first_network(tables: SelfPlay, start: Path | None) -> Network:
    batch = tables.batch.select(np.arange(1))
    batch.give(draw_hands(batch.unplayed, [5] * batch.seats, tables.rng))
    choices = features.build_choices(batch)
    inputs = len(choices.context) + len(choices.plays)
    if start is None:
        return Network(
            random_layers([inputs, 96, 48, 1], tables.rng),
            random_layers([len(features.build_value_inputs(batch)), 64, 32, 1], tables.rng),
        )
    network = Network.load(start)
    # The four-seat inputs start with the two-seat ones, so two-seat weights can be padded.
    network.policy[0] = np.pad(network.policy[0], ((0, inputs - len(network.policy[0])), (0, 0)))
    return network


def _learn(policy: Learner, value: Learner, lesson: TrainingData, rate: float) -> None:
    def gain_error(ratings: Array) -> Array:
        made, alternative = np.split(ratings, 2)
        error = alternative - made - lesson.gains
        return np.concatenate([-error, error])

    def chance_error(logits: Array) -> Array:
        error: Array = 0.5 + 0.5 * np.tanh(0.5 * logits) - lesson.chances
        return error

    policy.step(np.hstack([lesson.made, lesson.alternatives]), gain_error, rate)
    value.step(lesson.standings, chance_error, rate / 2)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m game.bots.training", description=__doc__)
    parser.add_argument("--seats", type=int, choices=(2, 4), required=True)
    parser.add_argument("--steps", type=int, required=True, help=f"each is {TABLES} deals")
    parser.add_argument("--rate", type=float, default=0.003, help="falls evenly to zero")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--out", type=Path, help="by default, the shipped weights")
    options = parser.parse_args()

    tables = SelfPlay(options.seats, TABLES, np.random.default_rng(options.seed))
    network = _first_network(tables, options.start)
    policy, value = Learner(network.policy), Learner(network.value)
    progress = trange(1, options.steps + 1, mininterval=10)
    for step in progress:
        left = 1 - step / options.steps
        lesson = tables.play_deal(network, temperature=0.08 + 0.08 * left)
        _learn(policy, value, lesson, options.rate * min(step / 50, left))
        if step % 500 == 0 or step == options.steps:
            network.save(options.out or WEIGHTS / f"seats{options.seats}.npz")
            progress.set_postfix(against_styles=f"{np.mean(tables.sparring_results or 0):.3f}")
            tables.sparring_results.clear()


if __name__ == "__main__":
    main()
