"""Seeded games and positions for the bots' tests."""

import random
from dataclasses import replace
from functools import cache

from game.bots.arena import deal_seed
from game.rules import OPTIONS, PRESETS, Ruleset, play, seat_view, start, view_from_json


def some_rules(number):
    """The presets first, then mixtures of options, every other one by eye; always one chica."""
    rng = random.Random(number)
    mixed = Ruleset(**{name: rng.choice(values) for name, values in OPTIONS.items()})
    mixed = replace(mixed, by_eye=number % 2 == 1, caida_en_ronda=(10, 4, 0)[number % 3])
    return replace([*PRESETS.values(), mixed][min(number, 3)], chicas_to_win=1)


@cache
def chica(number, seats):
    """Every state of a chica between careless players who love a caída, with the move made."""
    rng = random.Random(number)
    state, _ = start(some_rules(number), seats, number % seats, deal_seed("tests", number))
    turns = []
    while state.winner is None:
        plays = seat_view(state, state.turn).legal_plays()
        move = rng.choice([option for option in plays if option.caida] or plays).move
        if state.claims and rng.random() < 0.6:
            move = rng.choice(state.claims)
        turns.append((state, move))
        state, _ = play(state, move)
    return turns


def states(chicas, seats=(2, 4)):
    return [s for number in range(chicas) for count in seats for s, _ in chica(number, count)]


def mover_view(state):
    return seat_view(state, state.turn)


def legal_moves(view):
    return [*view.claims, *(option.move for option in view.legal_plays())]


def view_after(plays, hand, *, seats=2, scores=(0, 0), rules="clasico", rondas=(), **options):
    """The mover's view after these plays of a hand that seat 0 led."""
    rules = replace(PRESETS[rules], **options)
    state, _ = start(rules, seats, seats - 1, deal_seed("tests", 0))
    for move in plays.split():
        # Two cards each, so that no deal ever runs out.
        state, _ = play(replace(state, hands=((move[:2], "Kb"),) * seats, scores=(0, 0)), move)
    return view_from_json(
        {
            "rules": rules.options(),
            "seats": seats,
            "seat": state.turn,
            "dealer": seats - 1,
            "hand": hand.split(),
            "mesa": list(state.mesa),
            "last": state.last if len(state.plays) % (5 * seats) else None,
            "scores": list(scores),
            "piles": [len(pile) for pile in state.piles],
            "rondas": list(rondas),
            "plays": plays.split(),
        }
    )
