"""Encodes a turn (an optional claim, then a card) as numbers for a Batch."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from game.rules import Card, Claim, Move, Ruleset, rank_of

from .actions import ACTIONS, AFTER, LEGAL, MESAS, Array
from .batch import Batch

_ACTION_OF = {action: number for number, action in enumerate(ACTIONS)}


class ImpossibleView(ValueError):
    """No real hand leads to this view with this seat to move."""


class EncodedTurn(NamedTuple):
    """By eye, `claimed` is the mask of ranks claimed first, and `left` that of missed run cards."""

    action: int
    claimed: int = 0
    left: int = 0


def encode_cards(cards: Iterable[Card]) -> int:
    return sum({1 << rank_of(card) for card in cards})


def encode_move(move: Move) -> int:
    addends = tuple(sorted(map(rank_of, move.targets))) if len(move.targets) > 1 else ()
    try:
        return _ACTION_OF[rank_of(move.card), addends]
    except KeyError:
        raise ImpossibleView(f"{move} is no addition.") from None


def encode_turn(claim: Claim | None, move: Move, mesa: int, rules: Ruleset) -> EncodedTurn:
    """`mesa` is the mask before the claim."""
    action, claimed, left = encode_move(move), encode_cards(claim.cards if claim else ()), 0
    if claimed & ~mesa:
        raise ImpossibleView(f"{claim} could not have been claimed.")
    mesa &= ~claimed
    may_lay = rules.by_eye and not move.targets
    if not (may_lay or LEGAL[mesa + MESAS * rules.two_card_additions, action]):
        raise ImpossibleView(f"{move} could not have been played.")
    if move.stop is not None:
        lowest = rank_of(move.card) + 1 + move.stop
        left = (mesa & ~AFTER.item(mesa, action)) >> lowest << lowest
    return EncodedTurn(action, claimed, left)


def mesa_after(step: EncodedTurn, mesa: int) -> int:
    return int(AFTER.item(mesa & ~step.claimed, step.action)) | step.left


def repeat_steps(steps: Sequence[EncodedTurn], games: int) -> Array:
    """Returns one row per field. The games are split equally between the steps, in order."""
    return np.array(steps, np.int16).T.repeat(games // len(steps), axis=1)


def take_steps(batch: Batch, steps: Sequence[EncodedTurn]) -> None:
    actions, claimed, left = repeat_steps(steps, batch.size)
    batch.claim(claimed)
    batch.play(actions, left)
