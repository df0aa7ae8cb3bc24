"""Converts a SeatView into batches."""

from typing import NamedTuple

import numpy as np

from game.rules import Claim, Move, Ruleset, SeatView, rank_of

from ..deductions import complete_plays, deal_start
from .actions import RANK, SIZE, TAKEN, Array
from .batch import RULES, Batch
from .encoding import (
    EncodedTurn,
    ImpossibleView,
    encode_cards,
    encode_move,
    encode_turn,
    mesa_after,
    take_steps,
)


def option_column(rules: Ruleset) -> Array:
    return np.array([[getattr(rules, name)] for name in RULES])


class HandHistory(NamedTuple):
    """The turns of a hand, and the scores after them, with the leader's side first."""

    rules: Ruleset
    seats: int
    steps: tuple[EncodedTurn, ...]
    scores: tuple[int, ...]


class Situation:
    """A view as batches of one game.

    `now` is the current game, with the other hands empty. `opening` is the game at the start of
    this deal, where each other hand holds the cards that it has played since. `seen` is the turns
    between the two, without a claim that the mover has just made.
    """

    def __init__(self, view: SeatView) -> None:
        if view.turn != view.seat or len(view.hand) != view.cards_held(view.seat):
            raise ImpossibleView("The plays do not leave this seat to move with that many cards.")
        self.view = view
        self.moves = {
            encode_move(play.move): play.move
            for play in sorted(complete_plays(view), key=lambda play: play.move.card)
        }
        scores, piles = (p if view.dealer % 2 else p[::-1] for p in (view.scores, view.piles))
        steps = _steps(view)
        deals = build_deal_starts(HandHistory(view.rules, view.seats, steps, scores))
        self.opening = deals.select(np.array([deals.size - 1]))
        for card in view.hand:
            self.opening.hands[len(view.plays) % view.seats, rank_of(card), 0] += 1
        for seat in view.rondas:
            self.opening.rondas[(seat - view.dealer - 1) % view.seats, 0] = 1

        start, scores_then = deal_start(view), tuple(self.opening.scores[:, 0].tolist())
        self.earlier = HandHistory(view.rules, view.seats, steps[:start], scores_then)
        self.seen = steps[start:]
        self.now = self.opening.select(np.array([0]))
        for step in self.seen:
            take_steps(self.now, [step])
        if claim := dict(view.claimed).get(len(view.plays)):
            self.now.claim(np.array([encode_cards(claim.cards)], np.int16))
        if self.now.mesa[0] != encode_cards(view.mesa):
            raise ImpossibleView("The plays do not lead to this mesa.")
        self.now.scores[:, 0], self.now.piles[:, 0] = scores, piles
        self.now.last[0] = -1 if view.last is None else rank_of(view.last)
        self.now.winner[0] = -1

    def step(self, move: Move, claim: Claim | None = None) -> EncodedTurn:
        """Encodes a turn that the mover could take now."""
        return encode_turn(claim, move, encode_cards(self.view.mesa), self.view.rules)


def _steps(view: SeatView) -> tuple[EncodedTurn, ...]:
    steps, mesa, claims = list[EncodedTurn](), 0, dict(view.claimed)
    for turn, move in enumerate(view.plays):
        steps.append(encode_turn(claims.get(turn), move, mesa, view.rules))
        mesa = mesa_after(steps[-1], mesa)
    return tuple(steps)


def build_deal_starts(history: HandHistory) -> Batch:
    """Returns the start of each deal so far, with each seat holding the cards that it then played.

    The scores are approximate: they ignore earlier rondas, caída en ronda and the limit on limpias.
    They only affect the estimate of the rivals' style and hands.
    """
    rules, seats, steps, scores = history
    plies = 5 * seats
    batch = Batch.fresh(seats, option_column(rules).repeat(len(steps) // plies + 1, axis=1))
    mesa, last, unplayed, piles, streaks, points = 0, -1, [4] * 10, [0, 0], [0, 0], [0, 0]
    for turn, step in enumerate(steps):
        rank, side, deal = RANK.item(step.action), turn % 2, turn // plies
        caida = turn % plies > 0 and step.action == last and not step.claimed
        batch.hands[turn % seats, rank, deal] += 1
        unplayed[rank] -= 1
        taken = TAKEN.item(mesa & ~step.claimed, step.action)
        piles[side] += taken + SIZE.item(step.claimed) - SIZE.item(step.left)
        streaks[side] = (streaks[side] + 1) * caida
        mesa, last = mesa_after(step, mesa), -1 if taken else rank
        points[side] += rules.caida_y_limpia if caida and not mesa else 2 * (caida or not mesa)
        if (turn + 1) % plies == 0:
            deal += 1
            batch.deal[deal], batch.mesa[deal], batch.unplayed[:, deal] = deal, mesa, unplayed
            batch.piles[:, deal], batch.streaks[:, deal] = piles, streaks
            batch.scores[:, deal] = points
    batch.scores[:] = np.maximum(batch.scores + np.subtract(scores, points)[:, None], 0)
    return batch
