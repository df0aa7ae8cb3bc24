"""A seat's view, turned into the fast form of the rules."""

from typing import NamedTuple

import numpy as np

from game.bots.fast.actions import ACTIONS, AFTER, LEGAL, MESAS, TAKEN, Array
from game.bots.fast.batch import OPTIONS, Batch
from game.bots.knowledge import deal_start
from game.rules import Move, Ruleset, SeatView, rank_of

_ACTION_OF = {action: number for number, action in enumerate(ACTIONS)}


class ImpossibleView(ValueError):
    """No real hand leads to this view with this seat to move."""


def action_of(move: Move) -> int:
    addends = tuple(sorted(map(rank_of, move.targets))) if len(move.targets) > 1 else ()
    try:
        return _ACTION_OF[rank_of(move.card), addends]
    except KeyError:
        raise ImpossibleView(f"{move} is no addition.") from None


def option_column(rules: Ruleset) -> Array:
    return np.array([[getattr(rules, name)] for name in OPTIONS])


class History(NamedTuple):
    """A hand's plays, and the scores after them with the leader's side first."""

    rules: Ruleset
    seats: int
    plays: tuple[Move, ...]
    scores: tuple[int, ...]


class Situation:
    """`now` is the game as it stands, with the other hands empty. `opening` is the same game as
    this deal began, each other hand holding what it has since played; `seen` leads between them.
    """

    def __init__(self, view: SeatView) -> None:
        if view.turn != view.seat or len(view.hand) != view.cards_held(view.seat):
            raise ImpossibleView("The plays do not leave this seat to move with that many cards.")
        self.view = view
        self.moves = {
            action_of(play.move): play.move
            for play in sorted(view.legal_plays(), key=lambda play: play.move.card)
        }
        scores, piles = (p if view.dealer % 2 else p[::-1] for p in (view.scores, view.piles))
        deals = openings(History(view.rules, view.seats, view.plays, scores))
        self.opening = deals.select(np.array([deals.size - 1]))
        for card in view.hand:
            self.opening.hands[len(view.plays) % view.seats, rank_of(card), 0] += 1
        for seat in view.rondas:
            self.opening.rondas[(seat - view.dealer - 1) % view.seats, 0] = 1

        start, scores_then = deal_start(view), tuple(self.opening.scores[:, 0].tolist())
        self.earlier = History(view.rules, view.seats, view.plays[:start], scores_then)
        self.seen = [action_of(move) for move in view.plays[start:]]
        self.now = self.opening.select(np.array([0]))
        for action in self.seen:
            self.now.play(np.array([action]))
        if self.now.mesa[0] != sum(1 << rank_of(card) for card in view.mesa):
            raise ImpossibleView("The plays do not lead to this mesa.")
        self.now.scores[:, 0], self.now.piles[:, 0] = scores, piles
        self.now.last[0] = -1 if view.last is None else rank_of(view.last)
        self.now.winner[0] = -1


def openings(history: History) -> Batch:
    """The start of each deal so far, every seat holding what it went on to play.

    The scores are worked back without earlier rondas, and as if a limpia at 38 had paid. Only
    beliefs depend on them.
    """
    rules, seats, plays, scores = history
    plies = 5 * seats
    batch = Batch.fresh(seats, option_column(rules).repeat(len(plays) // plies + 1, axis=1))
    mesa, unplayed, piles, streaks, points = 0, [4] * 10, [0, 0], [0, 0], [0, 0]
    for turn, move in enumerate(plays):
        action, side, deal = action_of(move), turn % 2, turn // plies
        if not LEGAL[mesa + MESAS * rules.two_card_additions, action]:
            raise ImpossibleView(f"{move} could not have been played.")
        caida = turn % plies > 0 and move.targets == (plays[turn - 1].card,)
        batch.hands[turn % seats, rank_of(move.card), deal] += 1
        unplayed[rank_of(move.card)] -= 1
        piles[side] += TAKEN.item(mesa, action)
        streaks[side] = (streaks[side] + 1) * caida
        mesa = AFTER.item(mesa, action)
        points[side] += rules.caida_y_limpia if caida and not mesa else 2 * (caida or not mesa)
        if (turn + 1) % plies == 0:
            deal += 1
            batch.deal[deal], batch.mesa[deal], batch.unplayed[:, deal] = deal, mesa, unplayed
            batch.piles[:, deal], batch.streaks[:, deal] = piles, streaks
            batch.scores[:, deal] = points
    batch.scores[:] = np.maximum(batch.scores + np.subtract(scores, points)[:, None], 0)
    return batch
